package org.latens.labels.study;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Json;
import org.latens.core.internal.Version;

/**
 * The file for one fold's metrics, named after a digest of all that they depend on: a change in any
 * input leads to another file.
 */
final class Checkpoint {
  private final Path file;
  private final String key;
  private final String title;
  private final Map<String, Object> inputs;

  Checkpoint(Path folder, Protocol protocol, Trial trial, String method, int fold, long seed) {
    inputs = new LinkedHashMap<>();
    inputs.put("version", Version.CURRENT);
    inputs.put("data", trial.fingerprint());
    inputs.put("fold", fold + 1);
    inputs.put("seed", seed);
    inputs.put("convention", protocol.convention.key());
    inputs.put("learner", protocol.describe(method));
    key = Fingerprint.of(Json.compact(inputs));
    title = trial.title();
    file = folder.resolve(protocol.settings(method).method()).resolve(key + ".json");
  }

  /** Empty if the file is absent, unreadable or damaged: the fold is then run again. */
  Optional<FoldScores> read() {
    try {
      Map<String, @Nullable Object> saved = Json.parseObject(Files.readString(file));
      if (saved.get("metrics") instanceof Map<?, ?> metrics) {
        return FoldScores.fromMap(metrics).filter(scores -> seal(scores).equals(saved.get("seal")));
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  void write(FoldScores scores) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("case", title);
    fields.putAll(inputs);
    fields.put("metrics", scores.toMap());
    fields.put("seal", seal(scores));
    try {
      AtomicFile.write(
          file, out -> out.write(Json.indented(fields).getBytes(StandardCharsets.UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot save a fold as " + file, e);
    }
  }

  /** Ties the numbers to their inputs, so that an edited or renamed file is not believed. */
  private String seal(FoldScores scores) {
    return Fingerprint.of(key + scores.toMap().values().stream().map(Double::toHexString).toList());
  }
}

package org.latens.network.study;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Json;
import org.latens.core.internal.Version;
import org.latens.network.study.ComparisonResult.Measure;
import org.latens.network.study.ComparisonResult.Trial;

/** Finished trials, one small file each. A file that is damaged or out of date is replaced. */
final class TrialStore {
  private final @Nullable Path folder;
  private final long seed;
  private final AtomicInteger reused = new AtomicInteger();

  /** Without a folder, nothing is kept. */
  TrialStore(@Nullable Path folder, long seed) {
    this.folder = folder;
    this.seed = seed;
  }

  int reused() {
    return reused.get();
  }

  Trial loadOrRun(String design, int rows, String method, int replicate, Supplier<Trial> work) {
    if (folder == null) {
      return work.get();
    }
    Path file =
        folder.resolve(
            design + "-n" + rows + "-" + method + "-" + seed + "-" + replicate + ".json");
    Optional<Map<Measure, Double>> saved = read(file);
    if (saved.isPresent()) {
      reused.incrementAndGet();
      return new Trial(design, rows, method, replicate, saved.get());
    }
    Trial trial = work.get();
    write(file, trial);
    return trial;
  }

  private static Optional<Map<Measure, Double>> read(Path file) {
    Map<String, @Nullable Object> saved;
    try {
      saved = Json.parseObject(Files.readString(file));
    } catch (IOException e) {
      return Optional.empty();
    }
    Map<Measure, Double> values = new EnumMap<>(Measure.class);
    for (Measure measure : Measure.values()) {
      if (!(saved.get(measure.name()) instanceof Number value)) {
        return Optional.empty();
      }
      values.put(measure, value.doubleValue());
    }
    return Version.CURRENT.equals(saved.get("version")) ? Optional.of(values) : Optional.empty();
  }

  private static void write(Path file, Trial trial) {
    Map<String, Object> saved = new LinkedHashMap<>();
    saved.put("version", Version.CURRENT);
    for (Measure measure : Measure.values()) {
      saved.put(measure.name(), trial.value(measure));
    }
    try {
      AtomicFile.write(file, out -> out.write(Json.indented(saved).getBytes(UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot save the trial " + file, e);
    }
  }
}

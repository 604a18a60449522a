package org.latens.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Json;
import org.latens.core.internal.Version;

/** The content of summary.json. Immutable. */
final class Summary {
  static final String FILE = "summary.json";
  static final String KIND = "result";
  static final String TITLE = "title";
  static final String FILES = "files";
  static final String DIGESTS = "sha256";

  private final Map<String, @Nullable Object> entries;
  private final List<Notice> notices;
  private final double readSeconds;
  private final double fitSeconds;
  private final UnaryOperator<String> spelling;

  private Summary(
      Map<String, @Nullable Object> entries,
      List<Notice> notices,
      double read,
      double fit,
      UnaryOperator<String> spelling) {
    this.spelling = spelling;
    this.entries = entries;
    this.notices = notices;
    this.readSeconds = read;
    this.fitSeconds = fit;
  }

  static Summary of(ResultFiles result) {
    Map<String, Object> own = result.summary();
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    entries.put("version", Version.CURRENT);
    entries.put(KIND, result.kind());
    entries.put("seed", own.get("settings") instanceof Map<?, ?> given ? given.get("seed") : null);
    entries.put("settings", Map.of());
    entries.put("choices", Map.of());
    entries.putAll(own);
    return new Summary(entries, result.notices(), Double.NaN, Double.NaN, name -> name);
  }

  Summary with(String name, Object value) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(entries);
    changed.put(name, merged(entries.get(name), value));
    return new Summary(changed, notices, readSeconds, fitSeconds, spelling);
  }

  Summary withNotices(List<Notice> first) {
    List<Notice> all = Stream.concat(first.stream(), notices.stream()).distinct().toList();
    return new Summary(entries, all, readSeconds, fitSeconds, spelling);
  }

  Summary withSettingsSpelt(UnaryOperator<String> spelling) {
    List<Notice> spelt =
        notices.stream()
            .map(n -> new Notice(n.level(), n.topic(), Message.plain(n.message().spelt(spelling))))
            .toList();
    return new Summary(entries, spelt, readSeconds, fitSeconds, spelling);
  }

  Summary withSeconds(double read, double fit) {
    Arguments.nonNegative("the seconds of reading", read);
    Arguments.nonNegative("the seconds of fitting", fit);
    return new Summary(entries, notices, read, fit, spelling);
  }

  /** A setting as the reader knows it: a flag, an argument, or in Java its own name. */
  String spelt(String setting) {
    return spelling.apply(setting);
  }

  /** All but the times, which would make two reports of the same result differ. */
  Map<String, @Nullable Object> untimed() {
    Map<String, @Nullable Object> all = new LinkedHashMap<>(entries);
    all.put("notices", notices.stream().map(Notice::toString).toList());
    return all;
  }

  void write(double writeSeconds, OutputStream out) throws IOException {
    Map<String, @Nullable Object> all = untimed();
    all.put(
        "seconds",
        new Fields()
            .put("read", Numbers.rounded(readSeconds, 4))
            .put("fit", Numbers.rounded(fitSeconds, 4))
            .put("write", Numbers.rounded(writeSeconds, 4))
            .toMap());
    out.write(Json.indented(all).getBytes(StandardCharsets.UTF_8));
  }

  private static Object merged(@Nullable Object earlier, Object value) {
    if (!(value instanceof Map<?, ?> added)) {
      return value;
    }
    Map<Object, Object> both = new LinkedHashMap<>();
    if (earlier instanceof Map<?, ?> kept) {
      both.putAll(kept);
    }
    both.putAll(added);
    return both;
  }
}

package org.latens.encoder.internal.hub;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The variables by which the hub's own client is set up, with that client's defaults. */
record Environment(Map<String, String> variables) {
  /** The first of these that is set and not empty. */
  Optional<String> find(String... names) {
    return Stream.of(names)
        .map(variables::get)
        .filter(Objects::nonNull)
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  Optional<Path> path(String... names) {
    String user = find("HOME").orElse(System.getProperty("user.home"));
    return find(names)
        .map(value -> value.matches("~([/\\\\].*)?") ? user + value.substring(1) : value)
        .map(value -> Path.of(value).toAbsolutePath());
  }

  Path home() {
    Path user = path("HOME").orElse(Path.of(System.getProperty("user.home")));
    return path("HF_HOME")
        .orElse(path("XDG_CACHE_HOME").orElse(user.resolve(".cache")).resolve("huggingface"));
  }

  /** Where Latens keeps its models. */
  Path models() {
    return path("LATENS_MODELS").orElse(path("HF_HUB_CACHE").orElse(home()).resolve("latens"));
  }

  /** Where the hub's own client would have put a model's files. */
  Path snapshot(HubModel model) {
    return path("HF_HUB_CACHE")
        .orElse(home().resolve("hub"))
        .resolve("models--" + model.repository().replace("/", "--"))
        .resolve("snapshots")
        .resolve(model.commit());
  }

  String endpoint() {
    return find("HF_ENDPOINT").orElse("https://huggingface.co").replaceFirst("/+$", "");
  }

  boolean isOffline() {
    return Set.of("1", "ON", "YES", "TRUE")
        .contains(
            find("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE").orElse("").toUpperCase(Locale.ROOT));
  }

  int timeoutMillis() {
    return 1000
        * find("HF_HUB_DOWNLOAD_TIMEOUT")
            .filter(seconds -> seconds.matches("\\d{1,6}"))
            .map(Integer::parseInt)
            .orElse(10);
  }
}

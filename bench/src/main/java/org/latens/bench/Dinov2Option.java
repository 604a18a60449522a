package org.latens.bench;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The encoder of pictures. It must be named, since benchmarks see no fetched model by default. */
public final class Dinov2Option {
  @Option(
      names = "--dinov2",
      description =
          "The folder that `latens models get dinov2-small` prints; by default its usual one.")
  public Path folder =
      Path.of(
          System.getenv()
              .getOrDefault("HF_HOME", System.getProperty("user.home") + "/.cache/huggingface"),
          "latens/dinov2-small");
}

package org.latens.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.NullMarked;

/** Where the tests find their inputs. */
@NullMarked
public final class Fixtures {
  private Fixtures() {}

  /** The root of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("latens.root", "..")).toAbsolutePath().normalize();
  }

  /** A small invented input, such as "labels/libsvm/train.svm"; EXPECTED.txt is beside it. */
  public static Path testCase(String name) {
    return root().resolve("testing/cases").resolve(name);
  }

  /**
   * The folder of a named model in the user's cache, which jobs under test do not see. Skips the
   * calling test if it has not been fetched.
   */
  public static Path pretrained(String name) {
    String home = System.getProperty("user.home") + "/.cache/huggingface";
    Path folder = Path.of(System.getenv().getOrDefault("HF_HOME", home), "latens", name);
    assumeTrue(
        Files.exists(folder.resolve("model.safetensors")),
        () -> "skipped: no " + folder + "; run latens models get " + name);
    return folder;
  }

  /** Skips the calling test if the build could not fetch the English encoder. */
  public static void assumeBundledEncoder() {
    assumeTrue(
        Fixtures.class.getResource("/all-minilm-l6-v2-q.onnx") != null,
        "skipped: this build could not fetch the English encoder");
  }

  /** A public data set, such as "network/bfi.csv". Skips the calling test if it is absent. */
  public static Path publicData(String name) {
    String folder = System.getenv("LATENS_DATA");
    Path data = folder == null ? root().resolveSibling("shared/data") : Path.of(folder);
    Path file = data.resolve(name);
    assumeTrue(Files.exists(file), () -> "skipped: no " + name + "; set LATENS_DATA to its folder");
    return file;
  }
}

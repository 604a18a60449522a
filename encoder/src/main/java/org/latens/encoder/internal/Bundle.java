package org.latens.encoder.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.latens.core.Monitor;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Originals;
import org.latens.encoder.internal.hub.HubModel;
import org.latens.encoder.internal.hub.ModelCache;

/** The English model's two files: in the jar, or in the cache if the build had no hub. */
public final class Bundle {
  /** In the order of the model's files on the hub. */
  private static final List<String> RESOURCES =
      List.of("all-minilm-l6-v2-q.onnx", "all-minilm-l6-v2-q-tokenizer.json");

  private Bundle() {}

  /** A step of the build, which copies the files into the folder of classes that it is given. */
  public static void main(String[] arguments) throws IOException {
    for (int i = 0; i < RESOURCES.size(); i++) {
      HubModel.File file = HubModel.MINILM.files().get(i);
      Path target = Path.of(arguments[0], RESOURCES.get(i));
      if (Files.exists(target) && Originals.digest(target).equals(file.digest())) {
        continue;
      }
      try {
        Path folder = new ModelCache(System.getenv()).fetch(HubModel.MINILM, Monitor.SILENT);
        AtomicFile.write(target, out -> Files.copy(folder.resolve(file.path()), out));
      } catch (IOException e) {
        System.err.println(
            "This build has no English sentence encoder: "
                + e.getMessage()
                + ". \"latens models get minilm\" supplies it later.");
        return;
      }
    }
  }

  static boolean isInJar() {
    return RESOURCES.stream().allMatch(name -> Bundle.class.getResource("/" + name) != null);
  }

  static byte[] model(ModelCache cache) throws IOException {
    return read(0, cache);
  }

  static byte[] tokenizer(ModelCache cache) throws IOException {
    return read(1, cache);
  }

  private static byte[] read(int index, ModelCache cache) throws IOException {
    try (InputStream in = Bundle.class.getResourceAsStream("/" + RESOURCES.get(index))) {
      return in != null
          ? in.readAllBytes()
          : Files.readAllBytes(
              cache.require(HubModel.MINILM).resolve(HubModel.MINILM.files().get(index).path()));
    }
  }
}

package org.latens.labels.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.labels.internal.EncoderProvider;

/** Lists and fetches the named models. Both need the module {@code latens-encoder}. */
public final class Models {
  /**
   * A named model.
   *
   * @param input {@code text} or {@code pictures}
   * @param repository its home on the Hugging Face hub
   * @param folder where the cache has it, or will
   */
  public record Entry(
      String name, String input, String repository, long bytes, State state, Path folder) {}

  /** Whether a job can use a model. */
  public enum State {
    BUNDLED,
    FETCHED,
    ABSENT
  }

  private Models() {}

  /** Looks only at this machine. */
  public static List<Entry> list() {
    return EncoderProvider.find().models();
  }

  /**
   * Fetches what the cache lacks of a model, checks every file's digest, and returns its folder.
   * Nothing else in Latens uses the network.
   *
   * @throws InputException if there is no such model
   * @throws IOException if it could not be fetched; another call goes on from there
   */
  public static Path get(String name, Monitor monitor) throws IOException {
    return EncoderProvider.find().fetch(name, monitor);
  }
}

package org.latens.encoder.internal.hub;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.latens.core.InputException;
import org.latens.core.Monitor;

/** The named models on this machine, each in a folder of its name. */
public final class ModelCache {
  private final Environment environment;

  public ModelCache(Map<String, String> variables) {
    environment = new Environment(variables);
  }

  public Path folder(HubModel model) {
    return environment.models().resolve(model.name());
  }

  /** Looks only at the files' sizes. */
  public boolean has(HubModel model) {
    return model.files().stream()
        .allMatch(file -> folder(model).resolve(file.path()).toFile().length() == file.bytes());
  }

  /** The folder of a model that a job needs. */
  public Path require(HubModel model) {
    if (!has(model)) {
      throw InputException.of(
          "the pretrained model %s is not on this machine; fetch its %d MB once with: latens models"
              + " get %s (in Python latens.get_model, in R latens::get_model)",
          model.name(), Math.round(model.bytes() / 1e6), model.name());
    }
    return folder(model);
  }

  /** Fetches the files that are missing or damaged, and returns the folder. */
  public Path fetch(HubModel model, Monitor monitor) throws IOException {
    Path folder = Files.createDirectories(folder(model));
    // Threads and processes take turns, since they would write to the same unfinished file.
    synchronized (ModelCache.class) {
      try (FileChannel turn =
          FileChannel.open(
              folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        turn.lock();
        fetchFiles(model, folder, monitor);
      }
    }
    return folder;
  }

  private void fetchFiles(HubModel model, Path folder, Monitor monitor) throws IOException {
    long done = 0;
    for (HubModel.File file : model.files()) {
      long before = done;
      try {
        new Download(environment, model, file, folder)
            .complete(
                held -> monitor.progress("fetching " + model.name(), before + held, model.bytes()));
      } catch (FileSystemException e) {
        throw e;
      } catch (IOException e) {
        String source = environment.endpoint().replaceFirst("//[^/]*@", "//");
        throw new IOException(
            model.name() + " was not fetched from " + source + ": " + e.getMessage(), e);
      }
      done += file.bytes();
    }
  }
}

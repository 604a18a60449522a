package org.latens.encoder.internal;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;

/** A model that is loaded at its first use, and whose failures name it. */
final class Loaded<T> {
  /** Reads a model's files. */
  interface Loader<T> {
    T load() throws IOException, OrtException;
  }

  private final String title;
  private final Loader<T> loader;
  private @Nullable T loaded;

  Loaded(String title, Loader<T> loader) {
    this.title = title;
    this.loader = loader;
  }

  synchronized T get() {
    if (loaded == null) {
      try {
        loaded = loader.load();
      } catch (IOException | OrtException e) {
        throw failure(e.getMessage());
      } catch (LinkageError e) {
        throw failure(
            "a native library did not load (" + Objects.requireNonNullElse(e.getCause(), e) + ")");
      }
    }
    return loaded;
  }

  InputException failure(@Nullable String reason) {
    return new InputException(title + " cannot run: " + reason);
  }
}

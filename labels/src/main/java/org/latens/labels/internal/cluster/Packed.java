package org.latens.labels.internal.cluster;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.AtomicFile;
import org.latens.labels.Tagger;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.model.Scorers;
import org.latens.labels.internal.store.ModelFile;
import org.latens.labels.internal.store.Part;

/** A piece of a model, made serializable by the format of the model file. */
public final class Packed<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** Makes the piece again from its part. */
  interface Reader<T> extends Function<Part, T>, Serializable {}

  private interface Loader<T> extends Serializable {
    T load(InputStream in) throws IOException;
  }

  private final byte[] bytes;
  private final Loader<T> loader;
  private transient @Nullable T value;

  Packed(Part part, Reader<T> reader) {
    this(out -> ModelFile.write(part, out), in -> ModelFile.read(in, "a broadcast model", reader));
  }

  private Packed(AtomicFile.Content content, Loader<T> loader) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.bytes = out.toByteArray();
    this.loader = loader;
  }

  static Packed<Scorer> of(Scorer scorer) {
    return new Packed<>(scorer.toPart(), Scorers::read);
  }

  static Packed<Model> of(Model model) {
    return new Packed<>(model.toPart(), Model::read);
  }

  public static Packed<Tagger> of(Tagger tagger) {
    return new Packed<>(tagger::save, Tagger::load);
  }

  /** Reads a whole model file, which messages call by this name. */
  public static Packed<Tagger> read(InputStream in, String name) throws IOException {
    return tagger(ModelFile.readWhole(in, name, Model::read));
  }

  static Packed<Tagger> tagger(Model model) {
    return new Packed<>(out -> ModelFile.write(model.toPart(), out), Tagger::load);
  }

  public synchronized T get() {
    if (value == null) {
      try {
        value = loader.load(new ByteArrayInputStream(bytes));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return value;
  }
}

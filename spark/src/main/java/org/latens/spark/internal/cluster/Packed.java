package org.latens.spark.internal.cluster;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.model.Scorers;
import org.latens.labels.internal.store.ModelFile;
import org.latens.labels.internal.store.Part;

/** A piece of a model, made serializable by the format of the model file. */
public final class Packed<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** Makes the piece again from its part. */
  public interface Reader<T> extends Function<Part, T>, Serializable {}

  private final byte[] bytes;
  private final Reader<T> reader;
  private transient @Nullable T value;

  public Packed(Part part, Reader<T> reader) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      ModelFile.write(part, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.bytes = out.toByteArray();
    this.reader = reader;
  }

  public static Packed<Scorer> of(Scorer scorer) {
    return new Packed<>(scorer.toPart(), Scorers::read);
  }

  public static Packed<Model> of(Model model) {
    return new Packed<>(model.toPart(), Model::read);
  }

  public synchronized T get() {
    if (value == null) {
      try {
        value = ModelFile.read(new ByteArrayInputStream(bytes), "a broadcast model", reader);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return value;
  }
}

package org.latens.core;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.MediaFiles;
import org.latens.core.internal.Originals;

/**
 * An immutable column of pictures or sounds. It holds where they are, and reads one when asked. It
 * is safe to share between threads.
 */
public final class Media {
  /** Where the bytes are. An implementation must be safe to share between threads. */
  @FunctionalInterface
  public interface Store {
    /**
     * A row's file.
     *
     * @throws IOException with a message that follows the file's name, as "is missing" does
     */
    byte[] read(int row) throws IOException;
  }

  /**
   * What an encoder made of the pictures. A row without a readable picture holds NaN.
   *
   * @param values what a learner sees
   * @param likeness numbers in which copies of a picture agree, whatever their size
   */
  public record Vectors(String encoder, String fingerprint, Matrix values, Matrix likeness) {
    public boolean has(int row) {
      return !Double.isNaN(values.get(row, 0));
    }
  }

  /** What all selections of one column share. */
  private record Whole(
      String name, @Nullable String[] names, Store store, AtomicReferenceArray<String> digests) {}

  private final Whole whole;
  private final int[] rows;
  private final boolean isFeature;
  private final Optional<Vectors> vectors;

  private Media(Whole whole, int[] rows, boolean isFeature, Optional<Vectors> vectors) {
    this.whole = whole;
    this.rows = rows;
    this.isFeature = isFeature;
    this.vectors = vectors;
  }

  /** Files by their paths, which may be relative to a folder. A row with null has none. */
  public static Media ofFiles(String name, Path folder, List<@Nullable String> paths) {
    List<@Nullable String> copy = new ArrayList<>(paths);
    return of(name, copy, row -> MediaFiles.read(folder, String.valueOf(copy.get(row))));
  }

  /** Files from any store, with what to call each. A row with null has none. */
  public static Media of(String name, List<@Nullable String> names, Store store) {
    return new Media(
        new Whole(
            name, names.toArray(String[]::new), store, new AtomicReferenceArray<>(names.size())),
        IntStream.range(0, names.size()).toArray(),
        true,
        Optional.empty());
  }

  /** The column's name. */
  public String name() {
    return whole.name;
  }

  public int rows() {
    return rows.length;
  }

  /** What a row's file is called, usually its path; null if the row has none. */
  public @Nullable String nameOf(int row) {
    return whole.names[rows[row]];
  }

  /** As {@link Store#read}. */
  public byte[] read(int row) throws IOException {
    if (nameOf(row) == null) {
      throw new IOException("is missing");
    }
    return whole.store.read(rows[row]);
  }

  /** The SHA-256 of a row's file when it was first asked for; empty if it could not be read. */
  public String digest(int row) {
    if (whole.digests.get(rows[row]) == null) {
      String digest;
      try {
        digest = HexFormat.of().formatHex(Originals.sha256().digest(read(row)));
      } catch (IOException e) {
        digest = "";
      }
      whole.digests.compareAndSet(rows[row], null, digest);
    }
    return whole.digests.get(rows[row]);
  }

  /** Whether learners use these pictures, and do not only show them. */
  public boolean isFeature() {
    return isFeature;
  }

  public Media onlyShown() {
    return new Media(whole, rows, false, Optional.empty());
  }

  /** Present once the pictures have been encoded. */
  public Optional<Vectors> vectors() {
    return vectors;
  }

  public Media withVectors(Vectors encoded) {
    Arguments.sameCount("vectors", encoded.values.rows(), rows());
    Arguments.sameCount("rows of likeness", encoded.likeness.rows(), rows());
    return new Media(whole, rows, true, Optional.of(encoded));
  }

  /** The given rows, in the given order. */
  public Media selectRows(int[] some) {
    return new Media(
        whole,
        Arrays.stream(some).map(row -> rows[row]).toArray(),
        isFeature,
        vectors.map(
            all ->
                new Vectors(
                    all.encoder,
                    all.fingerprint,
                    all.values.selectRows(some),
                    all.likeness.selectRows(some))));
  }
}

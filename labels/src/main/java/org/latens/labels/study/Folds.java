package org.latens.labels.study;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.features.Copies;

/**
 * A split of rows into folds, numbered from 0, whose sizes differ by at most one. Some rows may be
 * held out of all folds, for choosing settings. Immutable.
 */
public final class Folds {
  private static final String HEADER = "row,fold";
  private static final Pattern LINE = Pattern.compile("(\\d{1,9}),(\\d{1,9})");

  /** For each row its fold's number from 1, or 0 if it is held out. */
  private final int[] parts;

  private final int count;

  private Folds(int[] parts) {
    this.parts = parts;
    this.count = Arrays.stream(parts).max().orElse(0);
  }

  /** Deals the rows at random into {@code count} folds. */
  public static Folds random(int rows, int count, long seed) {
    return random(rows, count, 0, seed);
  }

  /** Deals out whole groups, as {@link #random} does rows. */
  static Folds byGroup(Column.Text column, int count, double heldOutShare, long seed) {
    Groups groups = Copies.joined(Groups.none(column.rows()), column);
    if (groups.count() < count) {
      throw new InputException(
          "cannot make %s folds from %s groups; ask for fewer folds"
              .formatted(count, groups.count()));
    }
    int[] ofGroup = random(groups.count(), count, heldOutShare, seed).parts;
    return new Folds(
        IntStream.range(0, column.rows()).map(row -> ofGroup[groups.of(row)]).toArray());
  }

  /** Holds out a share of the rows, and deals the others at random into {@code count} folds. */
  public static Folds random(int rows, int count, double heldOutShare, long seed) {
    int[] sizes = sizes(rows, count, heldOutShare);
    int[] order = Rng.of(seed, "folds").permutation(rows);
    int[] parts = new int[rows];
    for (int part = 0, next = 0; part < sizes.length; part++) {
      for (int k = 0; k < sizes[part]; k++) {
        parts[order[next++]] = part;
      }
    }
    return new Folds(parts);
  }

  /** Folds that share out each label's rows as evenly as they can. */
  public static Folds stratified(LabelSets labels, int count, long seed) {
    return stratified(labels, count, 0, seed);
  }

  /** Stratified folds, with a stratified share of the rows held out. */
  public static Folds stratified(LabelSets labels, int count, double heldOutShare, long seed) {
    int[] sizes = sizes(labels.rows(), count, heldOutShare);
    return new Folds(new Stratifier(labels, sizes, Rng.of(seed, "folds")).assign());
  }

  /** Reads a file that {@link #save} wrote, or another of its form. */
  public static Folds load(Path file) throws IOException {
    IntStream.Builder parts = IntStream.builder();
    try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      if (!HEADER.equals(in.readLine())) {
        throw new InputException(file + ", line 1: a file of folds must start with " + HEADER);
      }
      int row = 1;
      for (String line = in.readLine(); line != null; line = in.readLine(), row++) {
        Matcher fields = LINE.matcher(line.strip());
        if (!fields.matches() || Integer.parseInt(fields.group(1)) != row) {
          throw new InputException(
              "%s, line %s: expected %s, a comma and that row's fold (0 to hold it out)"
                  .formatted(file, row + 1, row));
        }
        parts.add(Integer.parseInt(fields.group(2)));
      }
    }
    Folds folds = new Folds(parts.build().toArray());
    long used = Arrays.stream(folds.parts).filter(part -> part > 0).distinct().count();
    if (used < 2 || used < folds.count) {
      throw new InputException(file + ": number two or more folds from 1, leaving none empty");
    }
    return folds;
  }

  /** Writes a CSV of {@code row,fold}, both numbered from 1; fold 0 is the held-out rows. */
  public void save(Path file) throws IOException {
    AtomicFile.write(
        file,
        out -> {
          out.write((HEADER + "\n").getBytes(StandardCharsets.UTF_8));
          for (int row = 0; row < parts.length; row++) {
            out.write(((row + 1) + "," + parts[row] + "\n").getBytes(StandardCharsets.UTF_8));
          }
        });
  }

  /** The number of folds. */
  public int count() {
    return count;
  }

  public int rows() {
    return parts.length;
  }

  /** The rows of one fold, ascending. */
  public int[] testRows(int fold) {
    Arguments.between("fold", fold, 0, count - 1);
    return rowsWhere(part -> part == fold + 1);
  }

  /** The rows of all other folds, ascending. */
  public int[] trainingRows(int fold) {
    Arguments.between("fold", fold, 0, count - 1);
    return rowsWhere(part -> part != 0 && part != fold + 1);
  }

  /** The rows that are in no fold, ascending. */
  public int[] heldOutRows() {
    return rowsWhere(part -> part == 0);
  }

  private int[] rowsWhere(IntPredicate wanted) {
    return IntStream.range(0, parts.length).filter(row -> wanted.test(parts[row])).toArray();
  }

  /** The number of rows to hold out, then the size of each fold. */
  private static int[] sizes(int rows, int count, double heldOutShare) {
    Arguments.atLeast("the number of folds", count, 2);
    Arguments.between("the held-out share", heldOutShare, 0, 0.9);
    int heldOut = heldOutShare == 0 ? 0 : (int) Math.max(1, Math.round(rows * heldOutShare));
    int dealt = rows - heldOut;
    if (count > dealt) {
      throw new InputException(
          "cannot make %s folds from %s rows%s; ask for fewer folds"
              .formatted(count, Math.max(0, dealt), heldOut > 0 ? " that are not held out" : ""));
    }
    return IntStream.rangeClosed(0, count)
        .map(part -> part == 0 ? heldOut : dealt / count + (part <= dealt % count ? 1 : 0))
        .toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Folds that && Arrays.equals(parts, that.parts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(parts);
  }
}

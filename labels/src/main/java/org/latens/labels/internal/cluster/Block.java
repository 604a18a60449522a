package org.latens.labels.internal.cluster;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.noise.Annotations;
import org.latens.labels.internal.posterior.Checks;

/** The encoded rows of one partition, which a task holds in memory. There may be none. */
public final class Block {
  /** How many checked rows join every block, to calibrate it. */
  private static final int MOST_GUESTS = 2000;

  private final List<EncodedRow> rows;
  private final Encoding encoding;

  public Block(List<EncodedRow> rows, Encoding encoding) {
    this.rows = rows;
    this.encoding = encoding;
  }

  Encoding encoding() {
    return encoding;
  }

  int size() {
    return rows.size();
  }

  String id(int row) {
    return rows.get(row).id;
  }

  /** The positions of the rows that a fold holds out. */
  int[] positionsIn(Folds folds, int fold) {
    return IntStream.range(0, size()).filter(row -> holds(folds, fold, rows.get(row))).toArray();
  }

  /** The rows that a fold holds out. */
  Block in(Folds folds, int fold) {
    return new Block(rows.stream().filter(row -> holds(folds, fold, row)).toList(), encoding);
  }

  /** As {@link #in}, but all rows stand in if they are so few that the fold has none. */
  Block inOrAll(Folds folds, int fold) {
    Block heldOut = in(folds, fold);
    return heldOut.labelled().size() == 0 ? this : heldOut;
  }

  /** The rows that a fold leaves for training: all of them, for {@link Folds#NONE}. */
  Block outside(Folds folds, int fold) {
    return new Block(rows.stream().filter(row -> !holds(folds, fold, row)).toList(), encoding);
  }

  /** At most this many rows. They are a random sample, since rows are in the order of a hash. */
  Block first(int count) {
    return new Block(rows.subList(0, Math.min(count, size())), encoding);
  }

  Rows rows() {
    float[][] values = rows.stream().map(row -> row.values).toArray(float[][]::new);
    if (rows.isEmpty() || rows.get(0).indices == null) {
      return Rows.dense(encoding.columns(), values);
    }
    int[][] indices =
        rows.stream().map(row -> Objects.requireNonNull(row.indices)).toArray(int[][]::new);
    return Rows.sparse(encoding.columns(), indices, values);
  }

  /** The labelled rows, corrected by the checks. The gold rows' tags count as verdicts here. */
  Training training() {
    Block labelled = labelled();
    Training given = labelled.asGiven();
    return given.with(given.given(), labelled.checks().allVerdicts());
  }

  Block labelled() {
    return new Block(rows.stream().filter(encoding::isLabelled).toList(), encoding);
  }

  Block withoutChecks() {
    return new Block(rows.stream().map(EncodedRow::withoutChecks).toList(), encoding);
  }

  /** Every row, with its tags as they were given. */
  Training asGiven() {
    return encoding.training(rows(), rows);
  }

  Annotations annotations() {
    return encoding.annotations(rows(), rows);
  }

  Checks checks() {
    return encoding.checks(rows);
  }

  /** The gold rows and those with verdicts, of all blocks, up to a limit. */
  static List<EncodedRow> checkedRows(Corpus corpus) {
    return corpus.onBlocks(
        (block, index) -> firstChecked(block.rows.stream()),
        (earlier, later) -> firstChecked(Stream.concat(earlier.stream(), later.stream())),
        (double) MOST_GUESTS * Float.BYTES * corpus.encoding().columns());
  }

  /** These rows, and after them those of the guests that are not among them. */
  Block with(List<EncodedRow> guests) {
    Set<Long> own = rows.stream().map(row -> row.key).collect(Collectors.toSet());
    Stream<EncodedRow> others = guests.stream().filter(row -> !own.contains(row.key));
    return new Block(Stream.concat(rows.stream(), others).toList(), encoding);
  }

  /** A row that may have copies in any block. Those have its group, and if equal its content. */
  public record Member(long group, long content, String id, List<String> tags) {}

  public List<Member> members() {
    return rows.stream()
        .filter(row -> row.group != row.key)
        .map(
            row ->
                new Member(
                    row.group,
                    row.content,
                    row.id,
                    Arrays.stream(row.tags[0]).mapToObj(encoding.labels()::get).toList()))
        .toList();
  }

  private static List<EncodedRow> firstChecked(Stream<EncodedRow> rows) {
    return rows.filter(row -> row.isGold() || row.hasVerdicts())
        .sorted(
            Comparator.<EncodedRow, Boolean>comparing(row -> !row.isGold())
                .thenComparingLong(row -> row.key))
        .limit(MOST_GUESTS)
        .toList();
  }

  private boolean holds(Folds folds, int fold, EncodedRow row) {
    return folds.holds(fold, folds.byGroup() ? encoding.groupOf(row) : row.key);
  }
}

package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;

/**
 * The second step of cleaning: from a {@link Scored} and the checks to the probability that each
 * tag, given or absent, is true. It trains nothing on the features, so it is quick to repeat.
 */
public final class Judgement {
  private static final int ROWS_AT_ONCE = 2048;

  /** Absent tags below the first are never listed; the others serve when the list is too long. */
  private static final double[] FLOORS = {0.02, 0.05, 0.1, 0.2, 0.5};

  /** The list of absent tags may be this long, or as long as that of the given ones. */
  private static final int MOST_MISSING = 100_000;

  /** In place of a cell, for an absent label that only a check names. */
  private static final int UNLISTED = -1;

  private final Scored scored;
  private final Testimony testimony;
  private final Calibration calibration;
  private final Audit audit;
  private final boolean singleLabel;
  private final long seed;

  /** By cell; 0 or 1 if it is checked. */
  private final float[] probabilities;

  public Judgement(Scored scored, Testimony testimony, Run run) {
    this.scored = scored;
    this.testimony = testimony;
    seed = run.seed();
    calibration = new Calibration(scored, testimony, testimony.checkedRows());
    float[] logOdds = new float[scored.labels.length];
    forEachRow(run, row -> calibration.logOdds(row, logOdds, scored.starts[row]));
    audit = Audit.of(scored, testimony, logOdds);
    singleLabel =
        testimony.votes().isEmpty()
            && Scored.hasOneTagEach(scored.given)
            && testimony.gold().values().stream().allMatch(truth -> truth.length == 1);

    int[] open = openCells();
    double shift = statedShare().map(x -> Mistakes.shiftToShare(logOdds, open, x)).orElse(0.0);
    double typical =
        Arrays.stream(open)
            .mapToDouble(cell -> Odds.sigmoid(logOdds[cell] + shift))
            .average()
            .orElse(1 - Mistakes.LEAST_SHARE);
    probabilities = logOdds;
    forEachRow(run, row -> toProbabilities(row, shift, Math.max(0.5, typical)));
  }

  /** Both steps at once. */
  public static Judgement of(List<float[][]> heldOut, Rows features, Testimony testimony, Run run) {
    return new Judgement(Scoring.of(heldOut, features, testimony, run), testimony, run);
  }

  public Scored scored() {
    return scored;
  }

  public Testimony testimony() {
    return testimony;
  }

  public Audit audit() {
    return audit;
  }

  /** The first rows' part in an audit of several blocks, whose checked rows the later ones are. */
  public Audit.Totals totals(int rows) {
    float[] logOdds = new float[scored.labels.length];
    IntStream.range(0, rows).forEach(row -> calibration.logOdds(row, logOdds, scored.starts[row]));
    return Audit.totals(scored, testimony, logOdds, rows);
  }

  /** Whether every row has one tag, and every gold row one true label. */
  public boolean isSingleLabel() {
    return singleLabel;
  }

  /** Whether the user stated a false share, and the checks allow it. */
  public boolean usesStatedShare() {
    Interval allowed = audit.falseShare();
    return testimony.falseShare().stream().anyMatch(x -> allowed.low() <= x && x <= allowed.high());
  }

  /** The given tags, and the absent ones whose verdict is yes. */
  public Targets posterior() {
    return select(
        (row, label, cell, p) -> isGiven(row, cell) || testimony.verdict(row, label) == Tags.YES);
  }

  /** The probability down to which {@link #missing} lists absent tags. */
  public double missingFloor() {
    long[] above = new long[FLOORS.length];
    for (int row = 0; row < scored.rows(); row++) {
      for (int cell = scored.firstAbsent(row); cell < scored.starts[row + 1]; cell++) {
        for (int i = 0; i < FLOORS.length && probabilities[cell] >= FLOORS[i]; i++) {
          above[i]++;
        }
      }
    }
    long limit = Math.max(MOST_MISSING, Arrays.stream(scored.counts).asLongStream().sum());
    return FLOORS[(int) Arrays.stream(above, 0, FLOORS.length - 1).filter(n -> n > limit).count()];
  }

  /** The absent tags that may be true, and those that have a verdict. */
  public Targets missing() {
    double floor = missingFloor();
    return select(
        (row, label, cell, p) ->
            !isGiven(row, cell) && (p >= floor || testimony.verdict(row, label) != Tags.UNCHECKED));
  }

  /** A label that was not given. */
  public record Absent(int label, float probability) {}

  /** Empty if no absent label of the row can be true. */
  public Optional<Absent> likeliestAbsent(int row) {
    return Stream.concat(
            Arrays.stream(testimony.answered(row, Tags.YES))
                .filter(label -> !scored.given.contains(row, label))
                .mapToObj(label -> new Absent(label, 1)),
            IntStream.range(scored.firstAbsent(row), scored.starts[row + 1])
                .mapToObj(cell -> new Absent(scored.labels[cell], probabilities[cell])))
        .filter(absent -> absent.probability() > 0)
        .max(Comparator.comparingDouble(Absent::probability));
  }

  /** The tags with the best expected F1, changed only where the evidence is firm. */
  public LabelSets corrected() {
    BitSet taken = changes();
    Tags chosen =
        select((row, label, cell, p) -> cell == UNLISTED ? p == 1 : taken.get(cell)).tags();
    int[][] sets = new int[scored.rows()][];
    Arrays.setAll(sets, chosen::candidates);
    return LabelSets.ofIndices(scored.given.names(), sets);
  }

  /**
   * What a tagger should learn. Unaided, the chance of an absent tag rests on a guess at how many
   * are left out, so it learns only those that {@link #corrected} adds.
   */
  public Targets targets() {
    if (singleLabel || calibration.knowsAbsentTags() || testimony.votes().isPresent()) {
      double floor = missingFloor();
      return select((row, label, cell, p) -> isGiven(row, cell) || p >= floor);
    }
    BitSet taken = changes();
    return select(
        (row, label, cell, p) ->
            isGiven(row, cell) || (cell == UNLISTED ? p == 1 : taken.get(cell)));
  }

  public List<ReviewOrder.Pick> reviewOrder() {
    return ReviewOrder.of(scored, testimony, calibration, probabilities, seed);
  }

  /** Decides on one label of one row. */
  @FunctionalInterface
  private interface Choice {
    boolean takes(int row, int label, int cell, float probability);
  }

  private BitSet changes() {
    Changes changes = new Changes(scored, probabilities, calibration.doubt());
    return singleLabel ? changes.oneForEachRow(testimony) : changes.forBestF1();
  }

  private boolean isGiven(int row, int cell) {
    return cell != UNLISTED && cell < scored.firstAbsent(row);
  }

  /** The cells that a choice takes, among the listed ones and those that a check names. */
  private Targets select(Choice choice) {
    int[][] labels = new int[scored.rows()][];
    byte[][] verdicts = new byte[scored.rows()][];
    float[][] values = new float[scored.rows()][];
    long[] taken = new long[scored.given.labels()];
    for (int row = 0; row < labels.length; row++) {
      int count = 0;
      for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
        int label = scored.labels[cell];
        if (choice.takes(row, label, cell, probabilities[cell])) {
          taken[count++] = (long) label << 32 | Float.floatToIntBits(probabilities[cell]);
        }
      }
      boolean checked = testimony.isChecked(row);
      for (int truth = 0; checked && truth < 2; truth++) {
        for (int label : testimony.answered(row, truth == 1 ? Tags.YES : Tags.NO)) {
          if (!scored.lists(row, label) && choice.takes(row, label, UNLISTED, truth)) {
            taken[count++] = (long) label << 32 | Float.floatToIntBits(truth);
          }
        }
      }
      Arrays.sort(taken, 0, count);
      labels[row] = new int[count];
      verdicts[row] = new byte[count];
      values[row] = new float[count];
      for (int tag = 0; tag < count; tag++) {
        labels[row][tag] = (int) (taken[tag] >> 32);
        values[row][tag] = Float.intBitsToFloat((int) taken[tag]);
        verdicts[row][tag] = checked ? testimony.verdict(row, labels[row][tag]) : Tags.UNCHECKED;
      }
    }
    return new Targets(new Tags(scored.given.labels(), labels, verdicts), values);
  }

  /** The unchecked given tags that there is evidence on. */
  private int[] openCells() {
    IntStream.Builder cells = IntStream.builder();
    for (int row = 0; row < scored.rows(); row++) {
      boolean checked = testimony.isChecked(row);
      for (int cell = scored.starts[row]; cell < scored.firstAbsent(row); cell++) {
        int label = scored.labels[cell];
        if (scored.hasEvidence(row, label)
            && !(checked && testimony.answer(row, label) != Tags.UNCHECKED)) {
          cells.add(cell);
        }
      }
    }
    return cells.build().toArray();
  }

  /** The false share that the user's figure leaves for the unchecked tags. */
  private Optional<Double> statedShare() {
    if (!usesStatedShare()) {
      return Optional.empty();
    }
    double tags = Arrays.stream(scored.counts).asDoubleStream().sum();
    double falseTags = testimony.falseShare().getAsDouble() * tags;
    for (int row : testimony.checkedRows()) {
      for (int label : scored.given.row(row)) {
        falseTags -= testimony.answer(row, label) == Tags.NO ? 1 : 0;
        tags -= testimony.answer(row, label) == Tags.UNCHECKED ? 0 : 1;
      }
    }
    return Optional.of(falseTags / Math.max(1, tags));
  }

  /**
   * Turns a row's log odds into probabilities. A tag without evidence gets at least {@code keep}.
   */
  private void toProbabilities(int row, double shift, double keep) {
    boolean checked = testimony.isChecked(row);
    int firstAbsent = scored.firstAbsent(row);
    double settled = 0;
    double open = 0;
    for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
      int label = scored.labels[cell];
      boolean given = cell < firstAbsent;
      byte answer = checked ? testimony.answer(row, label) : Tags.UNCHECKED;
      double probability = Odds.sigmoid(probabilities[cell] + (given ? shift : 0));
      if (answer != Tags.UNCHECKED) {
        probability = answer == Tags.YES ? 1 : 0;
      } else if (given && !scored.hasEvidence(row, label)) {
        probability = Math.max(keep, probability);
      }
      probabilities[cell] = (float) probability;
      settled += given || answer != Tags.UNCHECKED ? probability : 0;
      open += given || answer != Tags.UNCHECKED ? 0 : probability;
    }
    // Where a row has one true label, the absent ones share what the given one leaves.
    for (int cell = firstAbsent; singleLabel && open > 0 && cell < scored.starts[row + 1]; cell++) {
      if (!checked || testimony.answer(row, scored.labels[cell]) == Tags.UNCHECKED) {
        probabilities[cell] =
            (float) Math.min(1, probabilities[cell] * Math.max(0, 1 - settled) / open);
      }
    }
  }

  private void forEachRow(Run run, IntConsumer action) {
    Parallel.forEach(
        run.threads(),
        (scored.rows() + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE,
        task ->
            IntStream.range(task * ROWS_AT_ONCE, Math.min(scored.rows(), (task + 1) * ROWS_AT_ONCE))
                .forEach(action));
  }
}

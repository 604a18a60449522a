package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.LabelSets;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.data.Verified;

/**
 * All that is known of some rows' tags, apart from what Latens learns from their features.
 *
 * @param given the tags as they were given; with several annotators, all that any of them gave
 * @param gold by row, the whole true set in ascending order, for a random sample of the rows
 * @param ownScores the held-out scores of the user's own models, by row and label
 * @param blankRows the rows that have no text and no feature
 */
public record Testimony(
    LabelSets given,
    Verified verdicts,
    SortedMap<Integer, int[]> gold,
    OptionalDouble falseShare,
    Optional<Votes> votes,
    List<float[][]> ownScores,
    BitSet blankRows) {

  /** Tags and verdicts alone. A sparse row without a stored value is blank. */
  public static Testimony of(LabelSets given, Verified verdicts, Rows features) {
    BitSet blank = new BitSet();
    IntStream.range(0, features.count())
        .filter(row -> features.values(row).length == 0)
        .forEach(blank::set);
    return new Testimony(
        given,
        verdicts,
        new TreeMap<>(),
        OptionalDouble.empty(),
        Optional.empty(),
        List.of(),
        blank);
  }

  public Testimony withGold(SortedMap<Integer, int[]> rows) {
    return new Testimony(given, verdicts, rows, falseShare, votes, ownScores, blankRows);
  }

  public Testimony withSources(List<float[][]> scores, BitSet blank) {
    return new Testimony(given, verdicts, gold, falseShare, votes, scores, blank);
  }

  /** What a model learns before anything is judged. Checks are left to test that model. */
  public Targets firstTargets() {
    Tags tags = Tags.of(given, Verified.none(given));
    return votes.map(all -> all.shares(tags)).orElseGet(() -> Targets.candidates(tags));
  }

  /** Whether there is more to learn from than one set of tags for each row. */
  public boolean goesBeyondTags() {
    return verdicts.count() > 0
        || !gold.isEmpty()
        || falseShare.isPresent()
        || votes.isPresent()
        || !ownScores.isEmpty();
  }

  /** The verdicts, and those that the gold rows imply for their given and true tags. */
  public Verified allVerdicts() {
    int[][] yes = new int[given.rows()][];
    int[][] no = new int[given.rows()][];
    Arrays.setAll(yes, row -> answered(row, Tags.YES));
    Arrays.setAll(no, row -> answered(row, Tags.NO));
    return new Verified(
        LabelSets.ofIndices(given.names(), yes), LabelSets.ofIndices(given.names(), no));
  }

  boolean isChecked(int row) {
    return verdicts.yes().size(row) + verdicts.no().size(row) > 0 || gold.containsKey(row);
  }

  public int[] checkedRows() {
    return IntStream.range(0, given.rows()).filter(this::isChecked).toArray();
  }

  /** How many of a row's verdicts contradict its gold tags. */
  public int disputed(int row) {
    int[] truth = gold.get(row);
    if (truth == null) {
      return 0;
    }
    int confirmed = (int) Arrays.stream(truth).filter(k -> verdict(row, k) == Tags.YES).count();
    int refuted = (int) Arrays.stream(truth).filter(k -> verdict(row, k) == Tags.NO).count();
    return verdicts.yes().size(row) - confirmed + refuted;
  }

  /** The verdict on a label, given or not, as in {@link Tags}. */
  byte verdict(int row, int label) {
    if (verdicts.yes().contains(row, label)) {
      return Tags.YES;
    }
    return verdicts.no().contains(row, label) ? Tags.NO : Tags.UNCHECKED;
  }

  /** The verdict, or else what the row's gold tags say. */
  byte answer(int row, int label) {
    byte verdict = verdict(row, label);
    int[] truth = gold.get(row);
    if (verdict != Tags.UNCHECKED || truth == null) {
      return verdict;
    }
    return Arrays.binarySearch(truth, label) >= 0 ? Tags.YES : Tags.NO;
  }

  /** The labels with this answer, among those that a tag, a verdict or a gold row names. */
  int[] answered(int row, byte answer) {
    if (!isChecked(row)) {
      return new int[0];
    }
    int[] truth = gold.getOrDefault(row, new int[0]);
    return Stream.of(given.row(row), verdicts.yes().row(row), verdicts.no().row(row), truth)
        .flatMapToInt(Arrays::stream)
        .distinct()
        .filter(label -> answer(row, label) == answer)
        .sorted()
        .toArray();
  }
}

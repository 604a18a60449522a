package org.latens.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Notice;
import org.latens.core.TaggedData;
import org.latens.labels.Cleaning;
import org.latens.labels.Duplicates;
import org.latens.labels.Evidence;
import org.latens.labels.Gold;
import org.latens.labels.Learner;
import org.latens.labels.Quality;
import org.latens.labels.Tagger;
import org.latens.labels.Verdicts;
import org.latens.network.Network;

/**
 * A cleaning whose every number is known. Each row has all the labels, and probabilities rise
 * evenly from the first tag to the last. The last tag was found true, a tag of a row that has gone
 * was found false, the second row is suggested, and only the first label's rate is pinned down.
 */
record KnownCleaning(TaggedData data, List<Tag> tags) implements Cleaning {
  private static final Tagger TAGGER =
      Learner.named("ridge").fit(Samples.tagged(List.of("a", "b"), 40), Samples.RUN);

  static Features rows(List<String> ids) {
    return Features.of(Matrix.of(new double[ids.size()][1])).withIds(ids);
  }

  static KnownCleaning of(Features features, List<String> labels) {
    int[][] sets = new int[features.rows()][];
    Arrays.fill(sets, IntStream.range(0, labels.size()).toArray());
    int count = features.rows() * labels.size();
    List<Tag> tags = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      int row = k / labels.size();
      Optional<Boolean> verdict = k == count - 1 ? Optional.of(true) : Optional.empty();
      String id = features.ids().get(row);
      tags.add(new Given(row, id, labels.get(k % labels.size()), k / (count - 1.0), verdict));
    }
    return new KnownCleaning(TaggedData.of(features, LabelSets.ofIndices(labels, sets)), tags);
  }

  @Override
  public double probability(int row, int label) {
    return tags.get(row * labels().size() + label).probability();
  }

  @Override
  public double cut() {
    return 0.5;
  }

  @Override
  public LabelSets cleaned(double cut) {
    boolean[][] kept = new boolean[data.rows()][labels().size()];
    for (int row = 0; row < kept.length; row++) {
      for (int label = 0; label < labels().size(); label++) {
        kept[row][label] = probability(row, label) >= cut;
      }
    }
    return LabelSets.of(labels(), kept);
  }

  @Override
  public List<Confusion> confusions() {
    return List.of();
  }

  @Override
  public String reason(int row, int label) {
    return "";
  }

  @Override
  public boolean isJudged(int row, int label) {
    return true;
  }

  @Override
  public List<Tag> missing() {
    return List.of();
  }

  @Override
  public LabelSets corrected() {
    return cleaned();
  }

  @Override
  public boolean isSingleLabel() {
    return false;
  }

  @Override
  public Optional<Tag> replacement(int row) {
    return Optional.empty();
  }

  @Override
  public Quality quality() {
    Quality.Share guess = new Quality.Share(OptionalDouble.of(0.3), 0, 1);
    return new Quality(guess, guess, 0, 0);
  }

  @Override
  public int[] auditOrder() {
    return IntStream.range(0, data.rows()).toArray();
  }

  @Override
  public Gold gold() {
    return Gold.none();
  }

  @Override
  public List<Annotator> annotators() {
    return List.of();
  }

  @Override
  public Evidence evidence() {
    throw new AssertionError("no file is written from the evidence");
  }

  @Override
  public Duplicates duplicates() {
    return Duplicates.of(data, Samples.RUN);
  }

  @Override
  public List<Outlier> outliers() {
    return List.of();
  }

  @Override
  public boolean hasTagger() {
    return true;
  }

  @Override
  public Tagger tagger() {
    return TAGGER;
  }

  @Override
  public List<FalseRate> falseRates() {
    return labels().stream()
        .<FalseRate>map(
            label ->
                label.equals(labels().get(0))
                    ? new Rate(label, data.rows(), 0.5, 0.45, 0.55, true)
                    : new Rate(label, data.rows(), 0.4, 0.1, 0.7, false))
        .toList();
  }

  @Override
  public List<Suggestion> suggestions() {
    return List.of(new Next(1, data.features().ids().get(1), 1));
  }

  @Override
  public Optional<Network> labelNetwork() {
    return labels().size() < 3 ? Optional.empty() : Optional.of(RingNetwork.of(labels(), 3));
  }

  @Override
  public List<List<String>> communities() {
    return IntStream.range(0, labels().size() / 3)
        .mapToObj(k -> labels().subList(3 * k, 3 * k + 3))
        .toList();
  }

  @Override
  public Verdicts verdicts() {
    Tag last = tags.get(tags.size() - 1);
    return unusedVerdicts()
        .updatedWith(Verdicts.builder().add(last.id(), last.label(), true).build());
  }

  @Override
  public Verdicts unusedVerdicts() {
    return Verdicts.builder().add("gone", "sea", false).build();
  }

  @Override
  public List<Notice> notices() {
    return List.of();
  }

  @Override
  public Map<String, Object> summary() {
    return Map.of();
  }

  private List<String> labels() {
    return data.candidates().names();
  }

  record Given(int row, String id, String label, double probability, Optional<Boolean> verdict)
      implements Tag {}

  private record Rate(
      String label, int given, double rate, double lower, double upper, boolean isPinnedDown)
      implements FalseRate {}

  private record Next(int row, String id, double value) implements Suggestion {}
}

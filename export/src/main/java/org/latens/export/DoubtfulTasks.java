package org.latens.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.export.internal.Fingerprint;
import org.latens.io.LabelStudio;
import org.latens.labels.Cleaning;
import org.latens.labels.Cleaning.Tag;

/**
 * tasks.json: the rows likeliest to hold an error, as many as are expected to, for Label Studio.
 */
final class DoubtfulTasks {
  static final String FILE = "tasks.json";

  private static final int MOST_TASKS = 1000;
  private static final int MOST_ABSENT_LABELS = 10;

  private final Cleaning cleaning;
  private final LabelStudio project;

  /** The given tags of each row to review, and the absent ones that may be true. */
  private final Map<Integer, List<Tag>> rows = new LinkedHashMap<>();

  DoubtfulTasks(Cleaning cleaning, LabelStudio project) {
    this.cleaning = cleaning;
    this.project = project;
    double[] right = chancesOfBeingRight();
    int[] open = IntStream.range(0, right.length).filter(row -> !project.isQueued(row)).toArray();
    double wrong = Arrays.stream(open).mapToDouble(row -> 1 - right[row]).sum();
    Arrays.stream(open)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> right[row]))
        .limit(Math.min(MOST_TASKS, (long) Math.ceil(wrong)))
        .forEach(row -> rows.put(row, new ArrayList<>()));
    tags().filter(tag -> rows.containsKey(tag.row())).forEach(this::add);
  }

  int size() {
    return rows.size();
  }

  void write(OutputStream out) throws IOException {
    Advice advice = new Advice(cleaning);
    List<LabelStudio.Question> questions = new ArrayList<>();
    rows.forEach((row, tags) -> questions.add(question(row, tags, advice)));
    project.writeTasks(questions, cleaning.isSingleLabel(), out);
  }

  /** A tag that a verdict has added is in both of the cleaning's lists. */
  private Stream<Tag> tags() {
    return Stream.concat(
        cleaning.tags().stream(),
        cleaning.missing().stream().filter(tag -> !tag.verdict().orElse(false)));
  }

  private void add(Tag tag) {
    List<Tag> own = rows.getOrDefault(tag.row(), new ArrayList<>());
    if (own.size() < cleaning.data().candidates().size(tag.row()) + MOST_ABSENT_LABELS) {
      own.add(tag);
    }
  }

  /** That nothing unchecked needs a change: the class is the true one, or every tag is as given. */
  private double[] chancesOfBeingRight() {
    double[] right = new double[cleaning.data().rows()];
    if (cleaning.isSingleLabel()) {
      Arrays.setAll(right, row -> cleaning.data().candidates().size(row) == 0 ? 1 : 0);
      for (Tag tag : cleaning.tags()) {
        double chance = tag.verdict().isPresent() ? 1 : tag.probability();
        right[tag.row()] = Math.max(right[tag.row()], chance);
      }
      return right;
    }
    Arrays.fill(right, 1);
    // Of several people's tags, the doubt is about those that their consensus may have wrong.
    boolean isRated = !cleaning.annotators().isEmpty();
    for (Tag tag : cleaning.tags()) {
      double chance = isRated ? certainty(tag) : tag.probability();
      right[tag.row()] *= tag.verdict().isPresent() ? 1 : chance;
    }
    for (Tag tag : cleaning.missing()) {
      right[tag.row()] *= tag.verdict().isPresent() ? 1 : 1 - tag.probability();
    }
    return right;
  }

  private LabelStudio.Question question(int row, List<Tag> tags, Advice advice) {
    List<Tag> predicted =
        cleaning.isSingleLabel()
            ? tags.stream().max(Comparator.comparingDouble(Tag::probability)).stream().toList()
            : tags.stream().filter(tag -> tag.probability() >= 0.5).toList();
    double score =
        (cleaning.isSingleLabel()
                ? predicted.stream().mapToDouble(Tag::probability)
                : tags.stream().mapToDouble(DoubtfulTasks::certainty))
            .reduce(1, (a, b) -> a * b);
    String reason =
        tags.stream()
            .filter(tag -> !advice.reason(tag).isEmpty())
            .map(tag -> tag.label() + ": " + advice.reason(tag))
            .collect(Collectors.joining("\n"));
    return new LabelStudio.Question(
        row,
        Fingerprint.of(cleaning.data(), row).text(),
        predicted.stream().map(Tag::label).toList(),
        Numbers.rounded(score, 4),
        tags.stream().map(Tag::label).toList(),
        reason);
  }

  private static double certainty(Tag tag) {
    return Math.max(tag.probability(), 1 - tag.probability());
  }
}

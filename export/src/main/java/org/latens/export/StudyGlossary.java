package org.latens.export;

import java.util.ArrayList;
import java.util.List;
import org.latens.labels.study.Metric;
import org.latens.labels.study.StudyResult;
import org.latens.network.study.ComparisonResult;
import org.latens.network.study.ComparisonResult.Measure;

/** What a study's page says of its metrics and marks, for a reader who has only the page. */
final class StudyGlossary {
  private static final List<String> BOLD = List.of("Bold", "The best mean in its row.");

  private StudyGlossary() {}

  static String meaning(Metric metric) {
    return switch (metric) {
      case COVERAGE -> "How far down a row's ranking of labels one must go to find all true ones.";
      case ONE_ERROR -> "The share of rows whose top label is false.";
      case HAMMING_LOSS ->
          "The share of yes-or-no answers, over all rows and labels, that are wrong.";
      case RANKING_LOSS -> "How often a row's false label is ranked above one of its true labels.";
      case AVERAGE_PRECISION ->
          "The share of true labels among those ranked at or above each true label of a row.";
      case MICRO_F1 -> "The harmonic mean of precision and recall, over all tags together.";
      case MACRO_F1 -> "The mean of each label's F1, so that rare labels count as much as others.";
      case MACRO_AUC ->
          "How often a row that has a label outscores one that lacks it, averaged over labels.";
      case MICRO_AUC -> "How often a true tag outscores a false one, over all rows and labels.";
      case MICRO_PRECISION -> "The share of predicted tags that are true.";
      case MICRO_RECALL -> "The share of true tags that are predicted.";
      case EXAMPLE_F1 -> "The F1 of each row's predicted tags, averaged over rows.";
      case SUBSET_ACCURACY -> "The share of rows whose predicted tags are exactly right.";
    };
  }

  static String meaning(Measure measure) {
    return switch (measure) {
      case WRONG_PAIRS -> "The number of false edges plus the number of true edges not found.";
      case EDGE_PRECISION -> "The share of the edges found that are true.";
      case EDGE_RECALL -> "The share of the true edges that are found.";
      case EDGE_F1 -> "The harmonic mean of the edges' precision and recall.";
      case RAND ->
          "The share of pairs of variables that are rightly put together or rightly kept apart.";
      case ADJUSTED_RAND -> "The Rand index, rescaled so that chance gives 0 and the truth 1.";
      case NMI ->
          "Normalised mutual information: how much the communities found say about the true ones,"
              + " from 0 to 1.";
    };
  }

  /** Each is a mark and its meaning. */
  static List<List<String>> marks(StudyResult study) {
    List<List<String>> marks = new ArrayList<>();
    marks.add(
        List.of(
            "0.75 ± 0.02",
            "The mean and standard deviation over folds. Each fold is scored against its true"
                + " labels by a model that trained on the other folds' noisy tags."));
    marks.add(BOLD);
    if (study.methods().size() > 1) {
      String reference = study.reference();
      marks.add(List.of("●", reference + " is significantly better than this method here."));
      marks.add(List.of("○", reference + " is significantly worse than this method here."));
      marks.add(
          List.of(
              "win/tie/loss",
              "The number of rows in which %s is significantly better, no different, and worse."
                  .formatted(reference)));
      marks.add(List.of("mean rank", "A method's place in each row, averaged; 1 is the best."));
    }
    marks.add(List.of(LabelStudyTables.NO_LABEL, "The Hamming loss of predicting no tag at all."));
    study.cases().stream()
        .map(row -> row.noise().kind())
        .distinct()
        .filter(kind -> !kind.equals("none"))
        .forEach(kind -> marks.add(List.of(kind + ":X", noise(kind))));
    return marks;
  }

  static List<List<String>> networkMarks() {
    return List.of(
        List.of("0.75 ± 0.02", "The mean and standard deviation over simulated tables."),
        BOLD,
        List.of("n", "The number of rows in each table."),
        List.of(ComparisonResult.EMPTY_GRAPH, "A baseline with no edges and one community."),
        List.of(
            ComparisonResult.RANDOM_LABELS, "A baseline with no edges and random communities."));
  }

  private static String noise(String kind) {
    return switch (kind) {
      case "gamma" -> "X false tags were added for every 100 true ones.";
      case "extra" -> "X false tags were added to each row.";
      case "flip" -> "Each absent label was added with probability X.";
      default -> "Absent labels were added at a mean rate of X, most often where they look true.";
    };
  }
}

package org.latens.export;

import static org.latens.export.Paragraph.counted;
import static org.latens.export.Paragraph.listed;

import java.util.ArrayList;
import java.util.List;
import org.latens.network.Differences;

/** The methods paragraph of a comparison of groups. */
final class DifferenceMethodsText {
  private DifferenceMethodsText() {}

  static String of(Differences differences, double cut, NetworkFigure figure) {
    Entries summary = new Entries(differences.summary());
    Entries fit = new Entries(differences.pooled().summary());
    List<String> sizes = new ArrayList<>();
    differences
        .networks()
        .forEach((name, own) -> sizes.add(name + " (" + counted(own.samples(), "row") + ")"));
    Paragraph text = new Paragraph();
    text.add(
        "We compared the networks of %s among the groups of %s, %s, with %s."
            .formatted(
                counted(differences.pooled().variables().size(), "variable"),
                differences.column(),
                listed(sizes),
                MethodsText.software(summary)));
    MethodsText pooled = new MethodsText(differences.pooled(), cut, text);
    pooled.addPreparation();
    text.add("Each group was standardised and fitted on its own.");
    pooled.addEstimator(false);
    String permutations =
        counted(summary.count("permutations"), "permutation") + " " + unit(summary, fit);
    boolean lagged = fit.has("time");
    text.add(
        lagged
            ? "Differences in the contemporaneous and in the temporal networks were tested with "
                + permutations
                + ", each of which refitted both groups' autoregressions with no edge set to 0."
            : "Differences were tested with "
                + permutations
                + ", on ridge-regularised partial correlations with no edge set to 0.");
    text.add(
        "Each edge's statistic was "
            + (lagged
                ? "the difference of its weights over that difference's deviation in the permutations"
                : "the studentised difference of its Fisher transforms")
            + "; structure was tested by the largest of these and by their sum of squares.");
    text.add(
        "Total strength and each variable's centralities were compared on the edges of the pooled network.");
    text.add(
        "The false discovery rate was controlled at %s (Benjamini and Hochberg, 1995) over all edges%s, and over the variables on each centrality."
            .formatted(DifferencePage.LEVEL, lagged ? " of each kind of network" : ""));
    text.addIf(
        sizes.size() > 2,
        "Each pair of groups was permuted on its own, and Simes's rule joined their p-values.");
    MethodsText.addFigure(figure, text);
    return text.toString();
  }

  private static String unit(Entries summary, Entries fit) {
    if (summary.is("paired", true)) {
      return "that swap a subject's rows between the groups";
    }
    if (fit.part("time").count("subjects") == 1) {
      return "of blocks of the series";
    }
    return summary.part("settings").has("subject") ? "of the subjects" : "of the rows";
  }
}

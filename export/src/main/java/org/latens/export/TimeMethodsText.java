package org.latens.export;

import static org.latens.export.Paragraph.counted;
import static org.latens.export.Paragraph.listed;

import org.latens.network.Dynamics;

/** What a fit with a time adds to the methods paragraph. */
final class TimeMethodsText {
  private TimeMethodsText() {}

  /** How the rows were paired, and the autoregression fitted. */
  static void addLags(Entries fit, Paragraph text) {
    Entries time = fit.part("time");
    Entries settings = fit.part("settings");
    text.add(
        "Rows were ordered by %s. A lag was the usual gap (%s), give or take half, and none spanned a longer gap%s; this gave %s of rows from %s."
            .formatted(
                settings.text("time"),
                time.text("lag"),
                settings.has("day") ? ", or a change in " + listed(settings.texts("day")) : "",
                counted(time.count("lagged_rows"), "pair"),
                time.count("subjects") == 1
                    ? "one series"
                    : counted(time.count("subjects"), "subject")));
    text.add(
        time.is("within_subjects", true)
            ? "We took out a common trend, and each subject's mean"
                + (time.count("own_trends") > 0
                    ? " and, from 20 rows on, its own linear trend"
                    : "")
                + ". A vector autoregression of lag 1 was fitted to what was left, and corrected for the bias of short series (Nickell, 1981) under the assumption of stationarity."
            : "With two waves, we fitted a cross-lagged regression, which cannot separate change within subjects from stable differences between them.");
    String occasions = time.text("removed_occasions");
    text.addIf(!occasions.isEmpty(), "The common effect of the " + occasions + " was taken out.");
    text.add(
        time.is("errors_from", "subjects")
            ? "Standard errors came from a jackknife over subjects, and so allow for subjects whose dynamics differ."
            : "Standard errors came from a jackknife over blocks of consecutive rows.");
    text.add(
        "The contemporaneous network is that of the residuals' partial correlations; the communities, centralities and predictability refer to it.");
  }

  /** The other two networks and their results. */
  static void addNetworks(Entries fit, Dynamics dynamics, double cut, Paragraph text) {
    boolean hasBetween = fit.part("time").is("has_between", true);
    text.add(
        "The temporal network holds the posterior means of the standardised lagged slopes, by Gibbs sampling under a spike-and-slab prior with separate odds for own lags, for lags within a community of the contemporaneous network, and for the others.");
    text.add(
        "At the same probability it has "
            + MethodsText.result(dynamics.temporal(cut), "edge")
            + ", own lags included.");
    text.add(
        "In-strength and out-strength are the sums of a variable's absolute lagged weights, without its own lag.");
    text.add(
        hasBetween
            ? "The between-subject network is that of the partial correlations of the subjects' means, less the part that their series' fluctuations explain, and has "
                + MethodsText.result(dynamics.between(cut), "edge")
                + "."
            : "No between-subject network was estimated, since that takes three waves and 10 subjects.");
    text.addIf(
        fit.part("settings").count("resamples") > 0,
        "The temporal"
            + (hasBetween ? " and between-subject networks were" : " network was")
            + " refitted on the same subsamples, with the communities held fixed.");
  }
}

// What a fit with a time did, in words. `fit` is a network's summary, whose `time` has the totals.

const subjectWords = ({ subjects }) => (subjects === 1 ? "one series" : counted(subjects, "subject"));

/** Says which of the networks a page shows. */
function timeNote({ time }, files) {
  const earlier = time.within_subjects
    ? "within subjects, given the time before"
    : "at the second wave, given the first";
  return note(`This page shows the contemporaneous network: what goes together at one time ${earlier}. ${files}`);
}

/** How the rows were paired, and the autoregression fitted. */
function lagSentences({ time, settings }) {
  const days = settings.day ? `, or a change in ${listed(settings.day)}` : "";
  return [
    `Rows were ordered by ${settings.time}. A lag was the usual gap (${time.lag}), give or take half, and none spanned a longer gap${days}; this gave ${counted(time.lagged_rows, "pair")} of rows from ${subjectWords(time)}.`,
    time.within_subjects
      ? `We took out a common trend, and each subject's mean${time.own_trends > 0 ? " and, from 20 rows on, its own linear trend" : ""}. ` +
        "A vector autoregression of lag 1 was fitted to what was left, and corrected for the bias of short series (Nickell, 1981) under the assumption of stationarity."
      : "With two waves, we fitted a cross-lagged regression, which cannot separate change within subjects from stable differences between them.",
    time.removed_occasions && `The common effect of the ${time.removed_occasions} was taken out.`,
    time.errors_from === "subjects"
      ? "Standard errors came from a jackknife over subjects, and so allow for subjects whose dynamics differ."
      : "Standard errors came from a jackknife over blocks of consecutive rows.",
    "The contemporaneous network is that of the residuals' partial correlations; the communities, strength and predictability refer to it.",
  ];
}

/** The other two networks and their results. `edges` are the page's, by network. */
function dynamicsSentences({ time, settings }, edges, cut) {
  const result = (all, noun) => {
    const probabilities = all.map((edge) => edge[3]).filter((probability) => probability >= cut);
    const share = probabilities.length ? `, of which the model expects ${percent(1 - d3.mean(probabilities))} to be false` : "";
    return `${counted(probabilities.length, noun)}${share}`;
  };
  return [
    "The temporal network holds the posterior means of the standardised lagged slopes, by Gibbs sampling under a spike-and-slab prior with separate odds for own lags, for lags within a community of the contemporaneous network, and for the others.",
    `At the same probability it has ${result(edges.temporal, "edge")}, own lags included.`,
    "In-strength and out-strength are the sums of a variable's absolute lagged weights, without its own lag.",
    time.has_between
      ? `The between-subject network is that of the partial correlations of the subjects' means, less the part that their series' fluctuations explain, and has ${result(edges.between, "edge")}.`
      : "No between-subject network was estimated, since that takes three waves and 10 subjects.",
    settings.resamples > 0 &&
      `The temporal${time.has_between ? " and between-subject networks were" : " network was"} refitted on the same subsamples, with the communities held fixed.`,
  ];
}

const laggedTestSentences = (permutations, unit) => [
  `Differences in the contemporaneous and in the temporal networks were tested with ${counted(permutations, "permutation")} ${unit}, each of which refitted both groups' autoregressions with no edge set to 0.`,
  "Each edge's statistic was the difference of its weights over that difference's deviation in the permutations; structure was tested by the largest of these and by their sum of squares, and total strength by the sum of absolute weights over the pooled network's edges.",
];

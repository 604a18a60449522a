// A paragraph for a paper's methods section, from what the summary says that the run did.

const FAMILY_WORDS = {
  gaussian: "as Gaussian",
  rank: "by their ranks (a Gaussian copula)",
  binary: "as binary, by logistic regression",
  poisson: "as counts, by Poisson regression",
  categorical: "as categorical",
};
const SELECTION_WORDS = {
  ebic: "chosen by the extended BIC",
  stars: "chosen by StARS (Liu, Roeder and Wasserman, 2010)",
  cv: "chosen by five-fold cross-validation",
  fixed: "fixed beforehand",
};

const listed = (items) => new Intl.ListFormat("en-GB").format(items);
const threeFigures = d3.format(".3~r");

function methodsSection(parent, sentences) {
  const text = sentences.flat().filter(Boolean).join(" ");
  const paragraph = element("p", { className: "methods" }, text);
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(paragraph);
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = isCopied ? "Copied" : "Selected: copy it with your keys";
  });
  const explanation = "What this run did, to adapt for a paper.";
  section(parent, "methods", "Methods", explanation).append(paragraph, block("controls", copy));
}

const softwareWords = ({ version, seed }) =>
  `Latens ${version}${seed == null ? "" : ` (seed ${seed})`}`;

/** How the columns and rows were taken. `fit` is a network's summary. */
function preparationSentences(fit, nodes) {
  const { covariates = [], offset, subject, row_weights: weights } = fit.settings;
  const families = d3
    .groups(nodes, (node) => node.type)
    .map(([type, own]) => `${count(own.length)} ${FAMILY_WORDS[type] ?? `as ${type}`}`);
  const latent = fit.choices?.latent_variables;
  const missing = d3.sum(nodes, (node) => node.missing);
  return [
    `Of the variables, we modelled ${listed(families)}.`,
    latent > 0 &&
      `Polychoric or polyserial correlations allowed for the tied values of ${counted(latent, "variable")}.`,
    covariates.length > 0 && `All were adjusted for ${listed(covariates)}.`,
    offset && `Counts were taken relative to the offset ${offset}.`,
    subject && `Rows with the same ${subject} were treated as repeated measures of one subject.`,
    ...(fit.time ? lagSentences(fit) : []).filter(Boolean),
    weights && `Rows were weighted by ${weights}, and counted for their effective number.`,
    missing > 0 &&
      fit.missing_rule &&
      `No ${fit.time ? "answered " : ""}row was dropped for the ${counted(missing, "missing cell")}: ${fit.missing_rule}.`,
  ];
}

function estimatorSentence({ settings, choices = {} }, { method, cut }, isPenaltyShown) {
  if (method === "posterior") {
    return (
      "Edges and overlapping communities were inferred together under a block model (after Sun, Wang and Xu, 2015) with a spike-and-slab prior on the edges, " +
      `by expectation propagation and Gibbs sampling, and we report the edges with a posterior probability of at least ${cut}. ` +
      "Weights are posterior means, under a prior that also allows small edges."
    );
  }
  const estimator = {
    lasso: "lasso regressions of each variable on the others (Meinshausen and Bühlmann, 2006), keeping an edge that either end selects",
    glasso: "the graphical lasso (Friedman, Hastie and Tibshirani, 2008)",
    em: "the variational EM algorithm of Sun, Wang and Xu (2015), whose lasso penalties follow the communities",
  }[method];
  const how = SELECTION_WORDS[choices.selection ?? settings.select];
  const size = isPenaltyShown && choices.penalty != null ? ` of ${threeFigures(choices.penalty)}` : "";
  return `Edges were estimated by ${estimator}${how ? `, with a penalty${size} ${how}` : ""}.`;
}

const figureSentence = ({ minWeight }) =>
  minWeight > 0 && `The figure leaves out edges whose absolute weight is below ${minWeight}.`;

function fitSentences(fit, network) {
  const { nodes, communities, listedEdges, rows, hasProbabilities } = network;
  const source = fit.from_rows === false ? "the correlations of " : "";
  const falseShare = d3.mean(edgesFrom(network.edges, network.cut), (edge) => 1 - edge.probability);
  const isShareKnown = hasProbabilities && listedEdges > 0 && !network.omittedEdges;
  const chosenBy = Number.isInteger(fit.settings.communities)
    ? "was set beforehand"
    : "was chosen from Louvain partitions at several resolutions, as that with most information for its complexity among those that the evidence supports";
  const several = nodes.filter((node) => node.memberships.length > 1).length;
  return [
    `We estimated the conditional dependencies among ${counted(nodes.length, "variable")} from ${source}${fit.time ? counted(fit.time.answered_rows, "answered row") : counted(rows, "row")} with ${softwareWords(fit)}.`,
    preparationSentences(fit, nodes),
    estimatorSentence(fit, network, true),
    `This gave ${counted(listedEdges, fit.time ? "contemporaneous edge" : "edge")}${isShareKnown ? `, of which the model expects ${percent(falseShare)} to be false` : ""}.`,
    `The number of communities, ${communities.length}, ${chosenBy}; ${several ? counted(several, "variable belongs", "variables belong") : "no variable belongs"} to more than one.`,
    !network.converged && "The fit stopped before it converged.",
    "Strength and expected influence are the sums of a variable's absolute and signed weights, over all its pairs.",
    nodes.some((node) => node.predictability != null) &&
      (fit.from_rows === false
        ? "Predictability is the share of variance expected to be explained in new rows, by Stein's formula."
        : "Predictability is the share of variance explained in ten-fold cross-validation."),
    resamplingSentences(fit),
    fit.time && dynamicsSentences(fit, network.time, network.cut),
    figureSentence(network),
  ];
}

function resamplingSentences({ settings, time, from_rows: hasRows, centrality_stability: stability }) {
  const kind = hasRows === false ? "Wishart draws that stand for subsamples" : "subsamples";
  const unit = time?.subjects === 1 ? "blocks of the series" : settings.subject ? "subjects" : "rows";
  const coefficients = droppedMeasures(stability).map(
    ({ name, coefficient }) => `${threeFigures(coefficient)} for ${name}`,
  );
  return [
    settings.resamples > 0 &&
      `The whole fit was repeated on ${count(settings.resamples)} ${kind} of 63% of the ${unit}, for 95% jackknife intervals and for the stability of edges and memberships.`,
    coefficients.length > 0 &&
      `In ${counted(stability.subsamples, "further subsample")}, the correlation stability coefficient (Epskamp, Borsboom and Fried, 2018) was ${listed(coefficients)}.`,
  ];
}

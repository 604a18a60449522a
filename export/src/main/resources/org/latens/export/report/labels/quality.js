// The shares of false and missing tags. Without checked rows they rest on a prior.

const range = ({ low, high }) => `${percent(low)} to ${percent(high)}`;

function shareGauge(name, meaning, share, isMeasured) {
  const band = block(isMeasured ? "band" : "band open");
  band.style.left = `${100 * share.low}%`;
  band.style.width = `${100 * (share.high - share.low)}%`;
  const point = block("point");
  point.style.left = `${100 * share.estimate}%`;
  const basis = `${isMeasured ? "95% interval" : "a guess; 95% range"}: ${range(share)}`;
  return block(
    `share ${name}`,
    element("strong", {}, percent(share.estimate)),
    ` ${meaning}`,
    block("gauge", band, point),
    element("small", {}, share.low === share.high ? "" : basis),
  );
}

const qualityGauges = ({ falseShare, missingShare, checkedRows }) =>
  block(
    "shares",
    shareGauge("false", "of the given tags are false", falseShare, checkedRows > 0),
    // With one class to a row, each false tag is also a missing one.
    missingShare.estimate !== falseShare.estimate &&
      shareGauge("missing", "of the true tags are missing", missingShare, checkedRows > 0),
  );

// The shares of false and missing tags. Without checked rows there is a range and no estimate.

const range = ({ low, high }) => `${percent(low)} to ${percent(high)}`;

function shareGauge(name, meaning, share) {
  const known = share.estimate != null;
  const band = block(known ? "band" : "band open");
  band.style.left = `${100 * share.low}%`;
  band.style.width = `${100 * (share.high - share.low)}%`;
  const point = known && block("point");
  if (point) point.style.left = `${100 * share.estimate}%`;
  const isOpen = !known && share.low < 0.005 && share.high > 0.995;
  const basis = known ? `95% interval: ${range(share)}` : "what the data allow";
  return block(
    `share ${name}`,
    element("strong", {}, known ? percent(share.estimate) : isOpen ? "Unknown:" : range(share)),
    isOpen ? ` how many ${meaning}` : ` ${meaning}`,
    block("gauge", band, point),
    !isOpen && element("small", {}, share.low === share.high && known ? "" : basis),
  );
}

const qualityGauges = ({ falseShare, missingShare }) =>
  block(
    "shares",
    shareGauge("false", "of the given tags are false", falseShare),
    shareGauge("missing", "of the true tags are missing", missingShare),
  );

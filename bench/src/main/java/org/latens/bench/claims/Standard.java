package org.latens.bench.claims;

import java.math.BigDecimal;

/**
 * How a figure of ours is judged: by a limit, or by its distance from the reference or the peer.
 */
enum Standard {
  AT_LEAST("at least", " "),
  AT_MOST("at most", " "),
  ABOVE_PEER("at least the peer's", " − "),
  BELOW_PEER("at most the peer's", " + "),
  ABOVE_REFERENCE("at least the reference", " − "),
  BELOW_REFERENCE("at most the reference", " + "),
  NEAR_REFERENCE("the reference", " ± ");

  private final String words;
  private final String sign;

  Standard(String words, String sign) {
    this.words = words;
    this.sign = sign;
  }

  boolean isAgainstPeer() {
    return this == ABOVE_PEER || this == BELOW_PEER;
  }

  /** How far a figure could still move the wrong way; negative if it is past the limit. */
  double margin(Finding finding, double limit) {
    double ours = finding.ours();
    return switch (this) {
      case AT_LEAST -> ours - limit;
      case AT_MOST -> limit - ours;
      case ABOVE_PEER -> limit + ours - finding.peer();
      case BELOW_PEER -> limit + finding.peer() - ours;
      case ABOVE_REFERENCE -> limit + ours - finding.reference();
      case BELOW_REFERENCE -> limit + finding.reference() - ours;
      case NEAR_REFERENCE -> limit - Math.abs(ours - finding.reference());
    };
  }

  String describe(double limit) {
    return limit == 0 ? words : words + sign + BigDecimal.valueOf(limit).stripTrailingZeros();
  }
}

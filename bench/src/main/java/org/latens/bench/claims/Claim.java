package org.latens.bench.claims;

import static org.latens.bench.claims.Standard.ABOVE_PEER;
import static org.latens.bench.claims.Standard.ABOVE_REFERENCE;
import static org.latens.bench.claims.Standard.AT_LEAST;
import static org.latens.bench.claims.Standard.AT_MOST;
import static org.latens.bench.claims.Standard.BELOW_PEER;
import static org.latens.bench.claims.Standard.BELOW_REFERENCE;
import static org.latens.bench.claims.Standard.NEAR_REFERENCE;

import java.util.List;
import java.util.Locale;

/** A kind of statement that Latens makes, and when it holds. docs/claims.md defines each figure. */
public enum Claim {
  FALSE_TAG_ORDER(Topic.UNAIDED, "False tags, AUC", ABOVE_PEER, 0, 0.015),
  MISSING_TAG_ORDER(Topic.UNAIDED, "Missing tags, precision", ABOVE_PEER, 0, 0.03),
  IMPLIED_SHARE(Topic.UNAIDED, "Implied share", NEAR_REFERENCE, 0.10, 0.015),
  MOST_DOUBTFUL(Topic.UNAIDED, "Most doubtful", NEAR_REFERENCE, 0.20, 0.04),
  CORRECTED(Topic.UNAIDED, "Corrected", ABOVE_REFERENCE, 0.005, 0.01),
  ANNOTATOR_ERRORS(Topic.UNAIDED, "Annotators", AT_MOST, 0.10, 0.015),

  CHECKED_MEAN(Topic.CHECKED, "Corrected, mean", ABOVE_REFERENCE, 0, 0.01),
  CHECKED_WORST(Topic.CHECKED, "Corrected, worst draw", ABOVE_REFERENCE, 0.005, 0.015),
  CHECKED_WIDTH(Topic.CHECKED, "Width", BELOW_REFERENCE, 0, 0.01),

  SHARES_UNAIDED(Topic.RANGES, "Shares, 0", AT_LEAST, 0.90, 0.06),
  SHARES_30(Topic.RANGES, "Shares, 30", AT_LEAST, 0.90, 0.06),
  SHARES_100(Topic.RANGES, "Shares, 100", AT_LEAST, 0.90, 0.06),
  LABELS_UNAIDED(Topic.RANGES, "Labels, 0", AT_LEAST, 0.90, 0.06),
  LABELS_30(Topic.RANGES, "Labels, 30", AT_LEAST, 0.90, 0.03),
  LABELS_100(Topic.RANGES, "Labels, 100", AT_LEAST, 0.90, 0.03),

  FALSE_EDGES(Topic.EDGES, "False share", BELOW_REFERENCE, 0.10, 0.02),
  EDGE_F1(Topic.EDGES, "Edge F1", ABOVE_PEER, 0.02, 0.02),
  WRONG_PAIRS(Topic.EDGES, "Wrong pairs", BELOW_PEER, 0, 5),

  ADJUSTED_RAND(Topic.COMMUNITIES, "Adjusted Rand", ABOVE_PEER, 0.02, 0.05),
  MUTUAL_INFORMATION(Topic.COMMUNITIES, "NMI", ABOVE_PEER, 0.02, 0.05),
  PUBLISHED_RAND(Topic.COMMUNITIES, "Rand", ABOVE_REFERENCE, 0, 0.02),
  SEVERAL_COMMUNITIES(Topic.COMMUNITIES, "Several", NEAR_REFERENCE, 0, 0),
  OVERLAP(Topic.COMMUNITIES, "Overlap F1", AT_LEAST, 0.90, 0.05),
  CONVERGED(Topic.COMMUNITIES, "Converged", AT_LEAST, 1, 0),

  HELD_OUT_GAIN(Topic.WEIGHTS, "Held-out gain", ABOVE_PEER, 0, 0.1),
  STRENGTH_REPLICATES(Topic.WEIGHTS, "Strength replicates", ABOVE_PEER, 0.03, 0.03),

  LAG_F1(Topic.TIME, "Lagged F1", AT_LEAST, 0.90, 0.02),
  OWN_LAGS(Topic.TIME, "Own lags", NEAR_REFERENCE, 0.03, 0.005),
  FALSE_LAGS(Topic.TIME, "False lagged", BELOW_REFERENCE, 0.10, 0.02),
  FALSE_CONTEMPORANEOUS(Topic.TIME, "False contemporaneous", BELOW_REFERENCE, 0.10, 0.02),
  FALSE_BETWEEN(Topic.TIME, "False between", BELOW_REFERENCE, 0.10, 0.02),

  MEMBERSHIP_STABILITY(Topic.RESAMPLES, "Membership stability", NEAR_REFERENCE, 0.15, 0.04),
  EDGE_STABILITY(Topic.RESAMPLES, "Edge stability", NEAR_REFERENCE, 0.15, 0.02),
  EDGE_INTERVALS(Topic.RESAMPLES, "Edge intervals", AT_LEAST, 0.90, 0.03),
  STRENGTH_INTERVALS(Topic.RESAMPLES, "Strength intervals", AT_LEAST, 0.90, 0.04),
  PREDICTABILITY(Topic.RESAMPLES, "Predictability", NEAR_REFERENCE, 0.05, 0.01),

  STRUCTURE_ALARMS(Topic.P_VALUES, "Structure", AT_MOST, 0.125, 0.03),
  STRENGTH_ALARMS(Topic.P_VALUES, "Total strength", AT_MOST, 0.125, 0.03),
  EDGE_ALARMS(Topic.P_VALUES, "Any edge", AT_MOST, 0.125, 0.03);

  /** Claims that share a table. */
  public enum Topic {
    UNAIDED("Labels, with no row checked"),
    CHECKED("Labels, with 100 rows checked"),
    RANGES("Labels, how often the 95% ranges hold"),
    EDGES("Edges"),
    COMMUNITIES("Communities"),
    WEIGHTS("Weights"),
    TIME("Networks over time"),
    RESAMPLES("Stabilities and intervals"),
    P_VALUES("False alarms in comparing groups");

    public final String title;

    Topic(String title) {
      this.title = title;
    }
  }

  public final Topic topic;
  public final String title;
  final Standard standard;
  final double limit;

  /** What another processor's rounding may move the figure by, once training has amplified it. */
  final double drift;

  Claim(Topic topic, String title, Standard standard, double limit, double drift) {
    this.topic = topic;
    this.title = title;
    this.standard = standard;
    this.limit = limit;
    this.drift = drift;
  }

  /** When the claim holds, in words. */
  public String rule() {
    return standard.describe(limit);
  }

  /** The claim's name in the record. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static Claim withId(String id) {
    return valueOf(id.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Whether the figure measures quality, and so must not fall even where it has room to. */
  boolean hasFloor() {
    return standard.isAgainstPeer()
        || List.of(CORRECTED, CHECKED_MEAN, PUBLISHED_RAND).contains(this);
  }

  /** The held-out gain is scored on the peer's polychoric correlations. */
  public boolean needsNoPeer() {
    return this != HELD_OUT_GAIN;
  }

  public Finding found(double ours, double reference, double peer) {
    return new Finding(this, ours, reference, peer);
  }

  public Finding found(double ours) {
    return found(ours, Double.NaN, Double.NaN);
  }

  public Finding against(double ours, double reference) {
    return found(ours, reference, Double.NaN);
  }

  public Finding besidePeer(double ours, double peer) {
    return found(ours, Double.NaN, peer);
  }
}

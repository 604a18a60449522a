package org.latens.bench.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Workshop;
import org.latens.network.Edge;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;

/** A fit's edges and communities, against the known ones and beside EBICglasso's. */
final class StructureClaims {
  private final Planted set;
  private final Network network;
  private final Optional<Qgraph> peer;
  private final List<Finding> findings = new ArrayList<>();

  private StructureClaims(NetworkLearner learner, Planted set, Workshop workshop) {
    this.set = set;
    network = learner.fit(set.table(), workshop.run());
    peer = Qgraph.spearman(workshop.qgraph(), set.table());
  }

  static List<Finding> of(NetworkLearner learner, Planted set, Workshop workshop) {
    return new StructureClaims(learner, set, workshop).findings();
  }

  /** With the Rand index too, against one that was published for the same design. */
  static List<Finding> besidePaper(
      NetworkLearner learner, Planted set, double published, Workshop workshop) {
    StructureClaims claims = new StructureClaims(learner, set, workshop);
    double rand = scores(Cover.of(claims.network), Objects.requireNonNull(set.groups())).rand();
    claims.findings.add(Claim.PUBLISHED_RAND.against(rand, published));
    return claims.findings();
  }

  private List<Finding> findings() {
    Optional.ofNullable(set.edges()).ifPresent(this::edges);
    Optional.ofNullable(set.groups()).ifPresent(this::communities);
    return findings;
  }

  private void edges(List<Pair> truth) {
    EdgeScores ours = scores(Pair.edgesOf(network), truth);
    Optional<EdgeScores> theirs = peer.map(found -> scores(found.weights().edges(), truth));
    findings.add(
        Claim.WRONG_PAIRS.besidePeer(
            ours.wrongPairs(), theirs.map(s -> (double) s.wrongPairs()).orElse(Double.NaN)));
    if (truth.isEmpty()) {
      return;
    }
    double claimed =
        network.edges().stream()
            .filter(edge -> !set.unjudged().contains(Pair.of(edge.from(), edge.to())))
            .map(Edge::probability)
            .mapToDouble(probability -> 1 - probability.orElseThrow())
            .average()
            .orElse(0);
    findings.add(
        Claim.FALSE_EDGES.found(
            falseShare(ours), claimed, theirs.map(StructureClaims::falseShare).orElse(Double.NaN)));
    findings.add(
        Claim.EDGE_F1.besidePeer(ours.f1(), theirs.map(EdgeScores::f1).orElse(Double.NaN)));
  }

  private EdgeScores scores(List<Pair> found, List<Pair> truth) {
    return EdgeScores.of(found.stream().filter(p -> !set.unjudged().contains(p)).toList(), truth);
  }

  private static double falseShare(EdgeScores scores) {
    return (scores.foundEdges() - scores.correctEdges()) / Math.max(1.0, scores.foundEdges());
  }

  private void communities(Cover truth) {
    Cover ours = Cover.of(network);
    ToDoubleFunction<Cover> several = found -> found.count() > 1 ? 1 : 0;
    findings.add(
        Claim.SEVERAL_COMMUNITIES.found(
            network.communityCount() > 1 ? 1 : 0, several.applyAsDouble(truth), ofPeer(several)));
    findings.add(Claim.CONVERGED.found(network.converged() ? 1 : 0));
    if (truth.count() > 1) {
      add(Claim.ADJUSTED_RAND, ours, found -> scores(found, truth).adjustedRand());
      add(Claim.MUTUAL_INFORMATION, ours, found -> scores(found, truth).nmi());
    }
    if (truth.variables().stream().anyMatch(name -> truth.communitiesOf(name).size() > 1)) {
      findings.add(Claim.OVERLAP.found(scores(ours, truth).overlapF1()));
    }
  }

  private void add(Claim claim, Cover ours, ToDoubleFunction<Cover> figure) {
    findings.add(claim.besidePeer(figure.applyAsDouble(ours), ofPeer(figure)));
  }

  private double ofPeer(ToDoubleFunction<Cover> figure) {
    return peer.stream()
        .flatMap(found -> found.partitions().stream())
        .mapToDouble(figure)
        .average()
        .orElse(Double.NaN);
  }

  private static CommunityScores scores(Cover found, Cover truth) {
    return CommunityScores.of(found, truth, truth.variables());
  }
}

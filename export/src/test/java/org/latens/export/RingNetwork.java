package org.latens.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.latens.core.Notice;
import org.latens.core.internal.Names;
import org.latens.network.Centrality;
import org.latens.network.CommunityEvidence;
import org.latens.network.Edge;
import org.latens.network.Family;
import org.latens.network.Level;
import org.latens.network.Membership;
import org.latens.network.Method;
import org.latens.network.Network;
import org.latens.network.PairDifference;
import org.latens.network.Variable;

/**
 * A network whose every number is known. Consecutive variables form communities of {@code size},
 * each a ring of sure edges. The first variable is also in community 2, through a negative edge of
 * probability 0.6; the second has an edge of probability 0.2 there. Those left over are in none.
 */
record RingNetwork(List<String> names, int size, Method method, boolean resampled, double stability)
    implements Network {
  static RingNetwork of(List<String> names, int size) {
    return new RingNetwork(names, size, Method.POSTERIOR, false, 0.9);
  }

  static RingNetwork of(int variables, int size) {
    return of(Names.numbered("v", 0, variables), size);
  }

  RingNetwork withResamples() {
    return new RingNetwork(names, size, method, true, stability);
  }

  RingNetwork withMembershipStability(double share) {
    return new RingNetwork(names, size, method, true, share);
  }

  RingNetwork withoutProbabilities() {
    return new RingNetwork(names, size, Method.LASSO, resampled, stability);
  }

  @Override
  public long samples() {
    return 100;
  }

  @Override
  public List<Variable> variables() {
    return names.stream()
        .<Variable>map(name -> new Node(name, Family.RANK, "ordinal", List.of(), 2, 0.75, 0.25))
        .toList();
  }

  @Override
  public List<Edge> edges(double minProbability) {
    List<Edge> edges = new ArrayList<>();
    for (int k = 0; k < communityCount() * size; k++) {
      edges.add(edge(k, k - k % size + (k + 1) % size, 0.5 - 0.3 * k / names.size(), 1));
    }
    if (communityCount() > 1) {
      edges.add(edge(0, size, -0.45, 0.6));
      edges.add(edge(1, size + 1, 0.05, 0.2));
    }
    edges.removeIf(edge -> edge.probability().orElse(1) < minProbability);
    edges.sort(Comparator.comparingDouble(edge -> -Math.abs(edge.weight())));
    return edges;
  }

  @Override
  public List<PairDifference> contrasts(double minProbability) {
    return List.of();
  }

  @Override
  public int communityCount() {
    return names.size() / size;
  }

  @Override
  public List<Membership> memberships() {
    return IntStream.range(0, names.size()).mapToObj(this::membership).toList();
  }

  @Override
  public Membership membership(String variable) {
    return membership(names.indexOf(variable));
  }

  private Membership membership(int k) {
    int home = k / size;
    boolean shared = k == 0 && communityCount() > 1;
    return new Member(
        names.get(k),
        home < communityCount() ? OptionalInt.of(home + 1) : OptionalInt.empty(),
        shared ? List.of(2) : List.of(),
        IntStream.range(0, communityCount())
            .mapToObj(c -> shared && c < 2 ? 0.625 - 0.25 * c : c == home ? 1.0 : 0.0)
            .toList(),
        ifResampled(stability));
  }

  @Override
  public List<Level> levels() {
    return List.of(new Runs(this, communityCount() * size), new Runs(this, size));
  }

  private record Runs(RingNetwork network, int length) implements Level {
    @Override
    public int communityCount() {
      return length == 0 ? 0 : network.communityCount() * network.size / length;
    }

    @Override
    public boolean isMain() {
      return length == network.size;
    }

    @Override
    public OptionalInt community(String variable) {
      int position = network.names.indexOf(variable);
      return position < communityCount() * length
          ? OptionalInt.of(position / length + 1)
          : OptionalInt.empty();
    }
  }

  @Override
  public List<CommunityEvidence> evidence() {
    return IntStream.rangeClosed(Math.max(0, communityCount() - 1), communityCount() + 1)
        .<CommunityEvidence>mapToObj(
            k -> new Tried(k, -50.0 - Math.abs(k - communityCount()), OptionalDouble.empty()))
        .toList();
  }

  @Override
  public boolean converged() {
    return true;
  }

  @Override
  public List<Notice> notices() {
    return List.of(Notice.choice("the first column is %s", names.get(0)));
  }

  @Override
  public Map<String, Object> summary() {
    return Map.of("settings", Map.of("method", method.toString()));
  }

  private Edge edge(int from, int to, double weight, double probability) {
    return new Link(
        names.get(from),
        names.get(to),
        weight,
        true,
        method == Method.POSTERIOR ? OptionalDouble.of(probability) : OptionalDouble.empty(),
        ifResampled(0.8),
        resampled ? Optional.of(new Range(weight - 0.1, weight + 0.1)) : Optional.empty());
  }

  private OptionalDouble ifResampled(double value) {
    return resampled ? OptionalDouble.of(value) : OptionalDouble.empty();
  }

  private record Node(
      String name,
      Family family,
      String description,
      List<String> levels,
      long missing,
      double strength,
      double bridgeStrength)
      implements Variable {
    @Override
    public OptionalDouble centrality(Centrality centrality) {
      return switch (centrality) {
        case STRENGTH -> OptionalDouble.of(strength);
        case BRIDGE_STRENGTH -> OptionalDouble.of(bridgeStrength);
        case EXPECTED_INFLUENCE -> OptionalDouble.of(Double.NaN);
        default -> OptionalDouble.empty();
      };
    }

    @Override
    public OptionalDouble predictability() {
      return OptionalDouble.empty();
    }

    @Override
    public Optional<Edge.Interval> interval(Centrality centrality) {
      return Optional.empty();
    }

    @Override
    public Optional<Edge.Interval> predictabilityInterval() {
      return Optional.empty();
    }
  }

  private record Link(
      String from,
      String to,
      double weight,
      boolean signed,
      OptionalDouble probability,
      OptionalDouble stability,
      Optional<Edge.Interval> interval)
      implements Edge {}

  private record Range(double lower, double upper) implements Edge.Interval {}

  private record Member(
      String variable,
      OptionalInt community,
      List<Integer> alsoIn,
      List<Double> shares,
      OptionalDouble stability)
      implements Membership {}

  private record Tried(int communities, double score, OptionalDouble merit)
      implements CommunityEvidence {}
}

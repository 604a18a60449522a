package org.latens.network;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.latens.core.Notice;

/** The immutable result of a fit. Latens supplies the implementation; do not write another. */
public interface Network {
  Method method();

  /** The number of rows that were read, or that a correlation matrix was said to come from. */
  long samples();

  /** Every node, isolated ones included, in the order of the input's columns. */
  List<Variable> variables();

  /** The edges with probability 0.5 or more (all, if the method has none), strongest first. */
  default List<Edge> edges() {
    return edges(0.5);
  }

  /**
   * The edges with at least this probability (all, if the method has none), strongest first. At 0
   * they are all the pairs that have a weight, which together form the matrix of weights.
   */
  List<Edge> edges(double minProbability);

  /**
   * With resamples, the differences between the edges that have at least this probability, and
   * between the variables on each centrality; otherwise empty. Each measure compares its 300
   * largest.
   */
  List<PairDifference> contrasts(double minProbability);

  /** With a time, the temporal and between-subject networks; this one is then contemporaneous. */
  default Optional<Dynamics> dynamics() {
    return Optional.empty();
  }

  /** The number of communities, which may be 0. */
  int communityCount();

  /** One entry for each of {@link #variables()}, in the same order. */
  List<Membership> memberships();

  /** The membership of the named variable; an {@code InputException} if there is none. */
  Membership membership(String variable);

  /**
   * One to four partitions, from coarse to fine, of which exactly one is the main level. A finer
   * level's groups lie mostly, but not always, inside those of a coarser one.
   */
  List<Level> levels();

  /** The numbers of communities that were weighed, in rising order. */
  List<CommunityEvidence> evidence();

  /** False if an iteration stopped at its limit; a notice then says how far it had come. */
  boolean converged();

  /** The choices made and the warnings given, as the run's monitor heard them. */
  List<Notice> notices();

  /** Settings, choices and totals as nested maps, lists, texts and numbers, ready to be JSON. */
  Map<String, Object> summary();
}

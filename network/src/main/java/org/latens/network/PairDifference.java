package org.latens.network;

/**
 * Two edges of one network, or two of its variables on one centrality, side by side. Latens
 * supplies the implementation; do not write another.
 */
public interface PairDifference {
  /** {@code edge}, {@code temporal_edge}, {@code between_edge}, or a centrality's column. */
  String measure();

  /** A variable, or an edge as {@code from--to}, or as {@code from->to} if it is lagged. */
  String a();

  String b();

  /** The value of {@link #a()} less that of {@link #b()}. */
  double difference();

  /** A 95% interval for the difference, not adjusted for the other pairs. */
  Edge.Interval interval();
}

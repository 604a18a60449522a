package org.latens.network.study;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** How well found edges match the true ones. Weights and signs are not compared. Immutable. */
public final class EdgeScores {
  private final int found;
  private final int truth;
  private final int correct;

  private EdgeScores(int found, int truth, int correct) {
    this.found = found;
    this.truth = truth;
    this.correct = correct;
  }

  /** Compares two sets of edges. A pair that is listed twice counts once. */
  public static EdgeScores of(Collection<Pair> found, Collection<Pair> truth) {
    Set<Pair> foundPairs = new HashSet<>(found);
    Set<Pair> truePairs = new HashSet<>(truth);
    int correct = (int) foundPairs.stream().filter(truePairs::contains).count();
    return new EdgeScores(foundPairs.size(), truePairs.size(), correct);
  }

  public int foundEdges() {
    return found;
  }

  public int trueEdges() {
    return truth;
  }

  public int correctEdges() {
    return correct;
  }

  /** The share of found edges that are true; 1 if none was found. */
  public double precision() {
    return found == 0 ? 1 : (double) correct / found;
  }

  /** The share of true edges that were found; 1 if there is none. */
  public double recall() {
    return truth == 0 ? 1 : (double) correct / truth;
  }

  /** The harmonic mean of precision and recall. */
  public double f1() {
    return found + truth == 0 ? 1 : 2.0 * correct / (found + truth);
  }

  /** False edges plus missed edges, each pair counted once. */
  public int wrongPairs() {
    return found + truth - 2 * correct;
  }
}

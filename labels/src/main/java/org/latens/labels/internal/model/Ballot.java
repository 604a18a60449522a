package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** Machines for all pairs of some players, in the order (0, 1), (0, 2), ..., and their votes. */
public final class Ballot {
  private static final String KIND = "ballot";
  private static final String MATRIX_KIND = "matrix";

  private final int players;

  /** The weights; or the training rows, then the weights on those. */
  private final List<Rows> chain;

  private final float[] constants;
  private final float[] accuracies;

  public Ballot(int players, List<Rows> chain, float[] constants, float[] accuracies) {
    int pairs = Math.toIntExact(players * (players - 1L) / 2);
    Arguments.sameCount("machines", chain.get(chain.size() - 1).count(), pairs);
    Arguments.sameCount("constants", constants.length, pairs);
    Arguments.sameCount("accuracies", accuracies.length, pairs);
    this.players = players;
    this.chain = chain;
    this.constants = constants;
    this.accuracies = accuracies;
  }

  public static Ballot read(Part part) {
    part.require(KIND, 1);
    return new Ballot(
        part.integer("players"),
        part.parts("chain").stream().map(Ballot::readMatrix).toList(),
        part.floats("constants"),
        part.floats("accuracies"));
  }

  public int players() {
    return players;
  }

  /** Rows by players: how many pairs each wins, or the sum of those machines' accuracies. */
  public FloatBlock votes(Rows rows, boolean weighted, int threads) {
    FloatBlock votes = FloatBlock.zeros(rows.count(), players);
    Chain.forEachProduct(
        chain,
        rows.withConstant(),
        threads,
        (first, margins) -> count(margins, weighted, votes.rowRange(first, margins.columns())));
    return votes;
  }

  private void count(FloatBlock margins, boolean weighted, FloatBlock votes) {
    for (int first = 0, pair = 0; first < players; first++) {
      for (int second = first + 1; second < players; second++, pair++) {
        float weight = weighted ? accuracies[pair] : 1;
        for (int row = 0; row < votes.rows(); row++) {
          float margin = margins.get(pair, row) + constants[pair];
          if (margin != 0) {
            votes.data()[votes.index(row, margin > 0 ? first : second)] += weight;
          }
        }
      }
    }
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("players", players)
        .withParts("chain", chain.stream().map(Ballot::matrixPart).toList())
        .with("constants", constants)
        .with("accuracies", accuracies);
  }

  private static Part matrixPart(Rows rows) {
    Part part =
        Part.of(MATRIX_KIND, 1)
            .with("columns", rows.columns())
            .with("sizes", rows.sizes())
            .with("values", rows.allValues());
    return rows.isSparse() ? part.with("indices", rows.allIndices()) : part;
  }

  private static Rows readMatrix(Part part) {
    part.require(MATRIX_KIND, 1);
    int[] indices = part.has("indices") ? part.ints("indices") : null;
    return Rows.split(part.integer("columns"), part.ints("sizes"), indices, part.floats("values"));
  }
}

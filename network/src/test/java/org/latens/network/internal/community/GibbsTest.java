package org.latens.network.internal.community;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.network.internal.Context;
import org.latens.network.internal.Link;

class GibbsTest {
  private static final int NODES = 4;
  private static final int[][] SETS = {{}, {0}, {1}, {0, 1}};
  private static final double INSIDE = 1.5;
  private static final double OUTSIDE = 0.2;
  private static final double MISSED = 0.3;

  /** With one pair unlisted, and activities of 1, for which the aggregate term is exact. */
  private static final int[] FROM = {0, 0, 1, 1, 2};

  private static final int[] TO = {1, 2, 2, 3, 3};
  private static final float[] BAYES_FACTORS = {30, 0.1f, 8, 0.5f, 20};

  @Test
  void drawsMatchEnumeration() {
    PairEvidence evidence = new PairEvidence(NODES, FROM, TO, 1);
    Arrays.fill(evidence.absent, 1);
    evidence.present[0] = BAYES_FACTORS;
    evidence.missed[0] = MISSED;
    Blocks blocks = new Blocks(NODES, 1);
    blocks.inside = new double[] {INSIDE, INSIDE};
    blocks.outside = OUTSIDE;
    blocks.assign(0, SETS[3]);
    blocks.assign(1, SETS[1]);
    MembershipPrior prior = new MembershipPrior(blocks);
    Rates rates = new Rates(evidence, blocks, 1);
    Rng rng = Rng.of(1, "enumeration");
    int sweeps = 60_000;
    double[] drawn = new double[1 << (2 * NODES)];
    for (int sweep = 0; sweep < sweeps; sweep++) {
      Gibbs.sweep(rates, prior, rng);
      int state = 0;
      for (int node = 0; node < NODES; node++) {
        state |= ((blocks.holds(node, 0) ? 1 : 0) | (blocks.holds(node, 1) ? 2 : 0)) << (2 * node);
      }
      drawn[state] += 1.0 / sweeps;
    }
    double[] exact =
        IntStream.range(0, drawn.length).mapToDouble(state -> weight(state, prior)).toArray();
    double total = Arrays.stream(exact).sum();
    double distance =
        IntStream.range(0, drawn.length)
                .mapToDouble(s -> Math.abs(drawn[s] - exact[s] / total))
                .sum()
            / 2;
    assertThat(distance).isLessThan(0.035);
  }

  @Test
  void aRingOfSmallCliquesIsNotMerged() {
    List<Link> links = new ArrayList<>();
    for (int first = 0; first < 150; first += 5) {
      for (int a = first; a < first + 5; a++) {
        for (int b = a + 1; b < first + 5; b++) {
          links.add(Link.of(a, b, 0.2));
        }
      }
      links.add(first == 0 ? Link.of(0, 149, 0.2) : Link.of(first - 1, first, 0.2));
    }
    Cover cover =
        Communities.inGraph(
            150, links, OptionalInt.empty(), Context.local(Run.defaults().withThreads(1)));
    assertThat(cover.count()).isEqualTo(30);
    assertThat(IntStream.range(0, 150))
        .allMatch(node -> cover.main(node) == cover.main(node / 5 * 5));
  }

  @Test
  void twoCliquesShareTheirHingeWhateverItsWeights() {
    for (double hinge : new double[] {0.7, 1, 1.4}) {
      List<Link> links = new ArrayList<>();
      for (int a = 0; a < 9; a++) {
        for (int b = a + 1; b < (a < 4 ? 5 : 9); b++) {
          links.add(Link.of(a, b, a == 4 || b == 4 ? hinge : 1));
        }
      }
      Cover cover =
          Communities.inGraph(
              9, links, OptionalInt.empty(), Context.local(Run.defaults().withThreads(1)));
      assertThat(cover.of(4)).as("hinge %s", hinge).containsExactlyInAnyOrder(0, 1);
    }
  }

  private static double weight(int state, MembershipPrior prior) {
    double log = 0;
    for (int node = 0; node < NODES; node++) {
      int[] set = SETS[(state >> (2 * node)) & 3];
      log +=
          prior.logHolding[set.length]
              + Arrays.stream(set).mapToDouble(k -> prior.logPopularity[k]).sum();
    }
    double weight = Math.exp(log) * likelihood(state, 0, 3, MISSED);
    for (int e = 0; e < FROM.length; e++) {
      weight *= likelihood(state, FROM[e], TO[e], BAYES_FACTORS[e]);
    }
    return weight;
  }

  private static double likelihood(int state, int a, int b, double bayesFactor) {
    double odds = ((state >> (2 * a)) & (state >> (2 * b)) & 3) != 0 ? INSIDE : OUTSIDE;
    return (1 + odds * bayesFactor) / (1 + odds);
  }
}

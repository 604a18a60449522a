package org.latens.network;

import java.util.List;
import java.util.Map;
import org.latens.core.Notice;

/**
 * The networks of several groups of rows, and permutation tests of how they differ. Latens supplies
 * the implementation; do not write another.
 */
public interface Differences {
  /** The column that names each row's group. */
  String column();

  /** Each group's network, in the order of the groups' names. All have the same variables. */
  Map<String, Network> networks();

  /** The network of all groups together, with each group's means taken out. */
  Network pooled();

  /** The p-value for all groups having one structure. */
  double structureP();

  /** The p-value for all groups having one total strength. */
  double strengthP();

  /** One entry for each pair of groups. */
  List<Contrast> contrasts();

  /**
   * With a time, the same for the temporal networks, and otherwise empty. The other tests are then
   * of the contemporaneous networks, which also give the communities.
   */
  List<Contrast> temporalContrasts();

  /** The choices made and the warnings given, as the run's monitor heard them. */
  List<Notice> notices();

  /** Settings, tests and totals as nested maps, lists, texts and numbers, ready to be JSON. */
  Map<String, Object> summary();

  /** Two groups side by side. */
  interface Contrast {
    String groupA();

    String groupB();

    /** The p-value for these two having one structure, not adjusted for other pairs of groups. */
    double structureP();

    /** The total strength of the first group, less what noise adds at its size. */
    double strengthA();

    double strengthB();

    /** The p-value for these two having one total strength, not adjusted either. */
    double strengthP();

    /** Every pair of variables that could be tested, smallest p-value first. */
    List<EdgeTest> edges();

    /** Each variable on each centrality on which it could be tested, smallest p-value first. */
    List<CentralityTest> centralities();

    /** The variables whose main communities in the two networks are not counterparts. */
    List<Move> moves();
  }

  /** The test of one pair of variables. */
  interface EdgeTest {
    /** The end whose name sorts first, or of a lagged edge the earlier one. */
    String from();

    String to();

    /**
     * The partial correlation in the first group. No edge is set to 0 for being weak, as it is in
     * that group's network, so a smaller group does not have smaller weights.
     */
    double weightA();

    double weightB();

    /** False if an end is categorical; the weights are then sizes, and never negative. */
    boolean signed();

    double pValue();

    /** The least false discovery rate at which it is reported, over all contrasts' edges. */
    double qValue();
  }

  /** The test of one variable's centrality, on the edges of the {@link #pooled} network. */
  interface CentralityTest {
    String variable();

    /** A {@link Centrality}'s column, or of lags {@code in_strength} or {@code out_strength}. */
    String measure();

    /** The value in the first group, from the weights of its {@link EdgeTest}s. */
    double valueA();

    double valueB();

    double pValue();

    /** The least false discovery rate at which it is reported, over this measure's tests. */
    double qValue();
  }

  /** A variable that changes community. Numbers are those of each group's network; 0 is none. */
  interface Move {
    String variable();

    int communityA();

    int communityB();
  }
}

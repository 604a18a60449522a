package org.latens.network.study;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.latens.core.InputException;

/**
 * How well found communities match the true ones. Every score is 1 for a perfect match and stays
 * the same if the two are swapped. Immutable.
 *
 * <p>Rand, adjusted Rand and NMI use each variable's main community, and count the variables in no
 * community as one more group. The other scores use every membership.
 */
public final class CommunityScores {
  private final int variables;
  private final PartitionAgreement partitions;
  private final CoverAgreement covers;

  private CommunityScores(List<List<Integer>> found, List<List<Integer>> truth) {
    this.variables = found.size();
    this.partitions = new PartitionAgreement(mainCommunities(found), mainCommunities(truth));
    this.covers = new CoverAgreement(found, truth);
  }

  /** Compares over every variable that either cover names. */
  public static CommunityScores of(Cover found, Cover truth) {
    return of(
        found,
        truth,
        Stream.concat(found.variables().stream(), truth.variables().stream()).toList());
  }

  /** Compares over the given variables only. One that a cover does not name is in no community. */
  public static CommunityScores of(Cover found, Cover truth, Collection<String> variables) {
    List<String> names = variables.stream().distinct().sorted().toList();
    if (names.size() < 2) {
      throw new InputException(
          "scoring communities takes at least 2 variables, but there are " + names.size());
    }
    return new CommunityScores(
        names.stream().map(found::communitiesOf).toList(),
        names.stream().map(truth::communitiesOf).toList());
  }

  private static int[] mainCommunities(List<List<Integer>> memberships) {
    return memberships.stream().mapToInt(own -> own.isEmpty() ? 0 : own.get(0)).toArray();
  }

  /** The number of variables compared. */
  public int variables() {
    return variables;
  }

  /** The share of pairs that both put together or both keep apart. */
  public double rand() {
    return partitions.rand();
  }

  /** The Rand index corrected for chance (Hubert and Arabie): 0 for random labels. */
  public double adjustedRand() {
    return partitions.adjustedRand();
  }

  /** Mutual information over the arithmetic mean of the two entropies. */
  public double nmi() {
    return partitions.nmi();
  }

  /** Overlapping NMI in the form of McDaid, Greene and Hurley, over the larger entropy. */
  public double overlappingNmiMax() {
    return covers.nmiMax();
  }

  /** Overlapping NMI in the form of Lancichinetti, Fortunato and Kertesz. */
  public double overlappingNmiLfk() {
    return covers.nmiLfk();
  }

  /** Agreement on how many communities each pair shares, corrected for chance. */
  public double omega() {
    return covers.omega();
  }

  /** F1 for finding the variables that are in two or more communities; 1 if neither has any. */
  public double overlapF1() {
    return covers.overlapF1();
  }
}

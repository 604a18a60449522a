package org.latens.network.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.latens.core.InputException;
import org.latens.testing.Fixtures;

class ScoresTest {
  @Test
  void coverScoresMatchTheirDefinitions() throws IOException {
    for (CommunityScores scores : List.of(scores("found", "truth"), scores("truth", "found"))) {
      assertThat(scores.omega()).isCloseTo(0.473118, within(1e-6));
      assertThat(scores.overlappingNmiMax()).isCloseTo(0.368758, within(1e-6));
      assertThat(scores.overlappingNmiLfk()).isCloseTo(0.375308, within(1e-6));
    }
    assertThat(CommunityScores.of(cover("found"), cover("truth")).omega())
        .isCloseTo(0.346667, within(1e-6));
  }

  @Test
  void theOrderOfCommunitiesDoesNotMatterAndAnEmptyCoverScoresZero() throws IOException {
    CommunityScores same = scores("truth_reordered", "truth");
    assertThat(List.of(same.omega(), same.overlappingNmiMax(), same.overlappingNmiLfk()))
        .containsOnly(1.0);
    CommunityScores empty = scores("empty", "truth");
    assertThat(new double[] {empty.omega(), empty.overlappingNmiMax(), empty.overlappingNmiLfk()})
        .containsOnly(new double[] {0}, within(1e-12));
    assertThat(empty.nmi()).isCloseTo(0, within(1e-12));
  }

  /** Values from scikit-learn, with "-" as a group of its own. */
  @Test
  void partitionScoresMatchScikitLearn() {
    CommunityScores scores = CommunityScores.of(partition("aabbbc--cc"), partition("xxxyyyzzzz"));
    assertThat(scores.rand()).isCloseTo(0.7333333333, within(1e-9));
    assertThat(scores.adjustedRand()).isCloseTo(0.2372881356, within(1e-9));
    assertThat(scores.nmi()).isCloseTo(0.5759466680, within(1e-9));
  }

  @Test
  void omegaIsTheAdjustedRandIndexOnPartitions() {
    CommunityScores scores = CommunityScores.of(partition("aabbbcddcc"), partition("xxxyyyzzzz"));
    assertThat(scores.omega()).isCloseTo(scores.adjustedRand(), within(1e-12));
  }

  @Test
  void edgesAreUnorderedAndCountedOnce() {
    EdgeScores scores =
        EdgeScores.of(
            List.of(Pair.of("b", "a"), Pair.of("a", "b"), Pair.of("a", "c")),
            List.of(Pair.of("a", "b"), Pair.of("c", "d"), Pair.of("d", "e")));
    assertThat(scores.precision()).isEqualTo(0.5);
    assertThat(scores.recall()).isEqualTo(1 / 3.0);
    assertThat(scores.f1()).isEqualTo(0.4);
    assertThat(scores.wrongPairs()).isEqualTo(3);
    assertThatThrownBy(() -> Pair.of("a", "a")).isInstanceOf(InputException.class);
  }

  private static Cover partition(String groups) {
    Map<String, List<Character>> memberships = new LinkedHashMap<>();
    for (int i = 0; i < groups.length(); i++) {
      char group = groups.charAt(i);
      memberships.put("v" + i, group == '-' ? List.of() : List.of(group));
    }
    return Cover.ofMemberships(memberships);
  }

  private static CommunityScores scores(String found, String truth) throws IOException {
    return CommunityScores.of(cover(found), cover(truth), lines("nodes"));
  }

  private static Cover cover(String name) throws IOException {
    return Cover.ofCommunities(lines(name).stream().map(l -> List.of(l.split(" "))).toList());
  }

  private static List<String> lines(String name) throws IOException {
    return Files.readAllLines(Fixtures.testCase("network/cover-scores/" + name + ".txt")).stream()
        .filter(line -> !line.isBlank())
        .toList();
  }
}

package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.io.LabelFile.Rating;
import org.latens.testing.Fixtures;

/** Classes that are written as numbers, and a column of them for each annotator. */
class ClassColumnsTest extends Reads {
  private static final ReadOptions RATERS = DEFAULTS.withAnnotatorColumns(List.of("r?"));

  private LabelSets ofCase(String name) {
    return tagged(Fixtures.testCase("labels/" + name + "/data.csv")).candidates();
  }

  private Path classes(String... cells) {
    return csv(Arrays.stream(cells).collect(Collectors.joining("\n0.5,", "x,label\n0.5,", "\n")));
  }

  private List<String> read(String... cells) {
    return tags(tagged(classes(cells)).candidates());
  }

  @Test
  void aWholeNumberIsOneClassHoweverItIsSpelt() {
    assertThat(ofCase("float-classes").names()).containsExactly("0", "1", "2");
    assertThat(said()).contains("\"1.0\"", "\"1\"", "the same numbers");
    assertThat(read("1", "1.00", "+1", "007", "7", "other"))
        .containsExactly("1", "1", "1", "007", "7", "other");
    assertThat(read("1;2.0", "2", "1.0;1")).containsExactly("1+2", "2", "1");
    assertThat(read("1.0", "2.0")).containsExactly("1.0", "2.0");
    assertThat(read("250", "250.0", "250.01")).containsExactly("250", "250.0", "250.01");
  }

  @Test
  void otherFilesMaySpellTheNumbersOtherwise() {
    TaggedData data = tagged(csv("id,x,label\na,1,0.0\nb,2,1.0\nc,3,2.0\nd,4,-1.0\n"));
    Path gold = write("gold.csv", "id,tags\na,1\nb,0\nd,-1\n");
    assertThat(DataFiles.readGold(gold, data.candidates().names(), DEFAULTS, monitor))
        .isEqualTo(Map.of("a", Set.of("1.0"), "b", Set.of("0.0")));
    Path scored = write("scores.csv", "id,2,1,0\na,.1,.2,.7\nb,0,1,0\nc,1,0,0\nd,1,0,0\n");
    ScoreFile scores = DataFiles.readScores(scored, DEFAULTS, monitor);
    assertThat(scores.matchedTo(data, monitor).row(0)).containsExactly(0.7, 0.2, 0.1);
    assertThat(tags(DataFiles.readTruth(folder.resolve("data.csv"), scores, DEFAULTS, monitor)))
        .containsExactly("0", "1", "2", "");
  }

  @Test
  void aLoneMinusOneIsNoLabel() {
    LabelSets sets = ofCase("unlabelled-minus-one");
    assertThat(sets.names()).containsExactly("0", "1", "2");
    assertThat(Arrays.stream(sets.counts()).sum()).isEqualTo(728);
    assertThat(said()).contains("\"-1\" in 472 cells", "not labelled");
    assertThat(read("-1.0", "-1", "1", "2")).containsExactly("", "", "1", "2");
    assertThat(read("-100", "0", "1")).containsExactly("", "0", "1");
    assertThat(read("-1", "cat", "dog")).containsExactly("", "cat", "dog");
    assertThat(read("[-1]", "[0]", "[2]")).containsExactly("", "0", "2");
  }

  @Test
  void aWordForNoLabelIsNone() {
    assertThat(read("NA", "cat", "dog", "Unlabeled")).containsExactly("", "cat", "dog", "");
    assertThat(said()).contains("in 2 cells", "not labelled");
    assertThat(read("nan", "-1", "0", "2")).containsExactly("", "", "0", "2");
    assertThat(read("NA", "EU", "APAC")).containsExactly("NA", "EU", "APAC");
    assertThat(read("unlabelled", "spam")).containsExactly("unlabelled", "spam");
  }

  @Test
  void minusOneStaysAClassOfAScaleOrWhereTheUserSaysSo() {
    assertThat(read("-1", "1")).containsExactly("-1", "1");
    assertThat(read("-2", "-1", "0", "3")).containsExactly("-2", "-1", "0", "3");
    assertThat(said()).doesNotContain("not labelled");
    assertThat(read("-1", "0", "1")).containsExactly("-1", "0", "1");
    assertThat(said()).contains("low end of a scale");
    ReadOptions missing = DEFAULTS.withMissingValues(List.of("-1"));
    assertThat(tags(tagged(classes("-1.0", "0", "1"), missing).candidates()))
        .containsExactly("", "0", "1");
    ReadOptions kept = DEFAULTS.withKept(List.of("label"));
    assertThat(tags(tagged(classes("-1", "0", "2"), kept).candidates()))
        .containsExactly("-1", "0", "2");
  }

  @Test
  void aCopyKeepsTheFilesOwnCodes() throws IOException {
    LabelFile file = file(classes("-1", "-1", "0", "2.0", "2"), DEFAULTS);
    LabelSets after = LabelSets.ofIndices(List.of("0", "2"), new int[][] {{}, {1}, {}, {1}, {0}});
    assertThat(written(file, after).lines())
        .containsExactly("x,label", "0.5,-1", "0.5,2", "0.5,-1", "0.5,2.0", "0.5,0");
  }

  @Test
  void minusOneBesideZeroInLabelColumnsIsCounted() {
    ofCase("uncertain-minus-one");
    assertThat(said()).contains("-1 in 393 cells", "read as no tag").doesNotContain("0/1");
    notices.clear();
    tagged(csv("x,tag_a,tag_b\n1,-1,0\n2,1,1\n3,-1,0\n"));
    tagged(csv("x,tag_a,tag_b\n1,-1,0\n2,0,1\n"), DEFAULTS.withMissingValues(List.of("-1")));
    assertThat(said()).doesNotContain("as well as 0");
  }

  @Test
  void eachAnnotatorMayHaveAColumn() throws IOException {
    LabelFile file = file(csv("id,x,r1,r2,r3\na,1,0,0.0,\nb,2,2,NA,1\nc,3,,-1,\n"), RATERS);
    assertThat(file.data().features().numericNames()).containsExactly("x");
    assertThat(tags(file.data().candidates())).containsExactly("0", "1+2", "");
    assertThat(file.ratings())
        .containsExactly(
            new Rating("a", "r1", List.of("0")),
            new Rating("a", "r2", List.of("0")),
            new Rating("b", "r1", List.of("2")),
            new Rating("b", "r3", List.of("1")));
    LabelSets consensus = LabelSets.ofIndices(List.of("0", "1", "2"), new int[][] {{0}, {2}, {}});
    assertThat(written(file.asConsensus(), consensus).lines())
        .containsExactly("id,x,r1,r2,r3,tags", "a,1,0,0.0,,0", "b,2,2,NA,1,2", "c,3,,-1,,");
  }

  @Test
  void annotatorsColumnsNeedNeitherIdsNorFeatures() {
    Path lists = write("data.jsonl", "{\"r1\":[\"a\",\"b\"],\"r2\":[]}\n{\"r2\":[\"b\"]}\n");
    assertThat(file(lists, RATERS.withFeaturesOptional(true)).ratings())
        .containsExactly(
            new Rating("1", "r1", List.of("a", "b")),
            new Rating("1", "r2", List.of()),
            new Rating("2", "r2", List.of("b")));
  }

  @Test
  void annotatorsColumnsMayBeInTheLabelFile() {
    Path data = csv("id,x\na,1\nb,2\n");
    for (String table : List.of("id,r1,r2\nb,,dog\na,cat,\n", "r1,r2\ncat,\n,dog\n")) {
      assertThat(file(data, RATERS.withLabelFile(write("votes.csv", table))).ratings())
          .containsExactlyInAnyOrder(
              new Rating("a", "r1", List.of("cat")), new Rating("b", "r2", List.of("dog")));
    }
  }

  @Test
  void annotatorsColumnsExcludeOtherLayouts() {
    Path data = csv("x,r1,r2\n1,a,b\n");
    assertRefused(() -> file(data, RATERS.withTagColumn("r1")), "leave out `tagColumn`");
    assertRefused(() -> file(data, DEFAULTS.withAnnotatorColumns(List.of("r1"))), "two columns");
  }

  private static String written(LabelFile file, LabelSets tags) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    file.writeCleaned(tags, out);
    return out.toString(StandardCharsets.UTF_8);
  }
}

package org.latens.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.Duplicates;
import org.latens.labels.Tagger;
import org.latens.network.Family;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;

/** Spark reads the same file with the same options as the plain tool's readers do. */
class PlainToolParityTest extends Commands {
  private static final int ROWS = 90;

  @Test
  void spellingsAndNamesInAnotherCaseMeanTheSame() throws IOException {
    Path data =
        table(
            "ID,size,Size,zip,kind,member,seen,note,Tags",
            row ->
                String.join(
                    ",",
                    row == 0 ? "NA" : "0" + row,
                    row == 4 ? "n/a" : row == 5 ? "-99" : row == 6 ? "refused" : row % 3 + ".5",
                    " " + row % 7,
                    pick(row, "007", "7", "010", "7"),
                    pick(row, "a", "b", "NA", "null", "b"),
                    pick(row, "yes", "no"),
                    "2024-01-1" + row % 9,
                    pick(row, "red sky", "blue sea", "NA"),
                    row == 9 ? "NA;rare" : pick(row, "NA", "007;Rock", "7;rock")));
    Path model = folder.resolve("model");
    String missing = " --missing=-99,refused";
    succeeds("labels train %s --text NOTE --top-labels 5 --out %s" + RIDGE + missing, data, model);

    ReadOptions options =
        ReadOptions.defaults()
            .withTextColumns(List.of("NOTE"))
            .withTopLabels(5)
            .withMissingValues(List.of("-99", "refused"));
    LabelFile file = DataFiles.readTagged(data, options, Monitor.SILENT);
    TaggedData plain = file.data();
    Features features = plain.features();
    Tagger tagger = Tagger.load(model);
    assertThat(tagger.labels())
        .containsExactlyInAnyOrderElementsOf(plain.candidates().names())
        .containsExactly("007", "7", "NA", "Rock", "rock");
    assertThat(tagger.numericNames())
        .isEqualTo(features.numericNames())
        .containsExactly("size", "Size", "member");
    assertThat(tagger.categoryNames()).containsExactly("zip", "kind");
    assertThat(tagger.reading()).isEqualTo(file.reading());
    assertThat(tagger.textNames()).containsExactly("note");

    Matrix scores = tagger.predict(features);
    succeeds("labels predict %s %s --out %s", model, data, folder.resolve("scores"));
    assertThat(header("scores")).containsExactly("id", "007", "7", "NA", "Rock", "rock");
    List<String> written = lines("scores");
    assertThat(written).hasSize(ROWS);
    for (int row = 0; row < ROWS; row++) {
      String[] cells = written.get(row).split(",");
      assertThat(cells[0]).isEqualTo(features.ids().get(row));
      assertThat(Arrays.stream(cells).skip(1).mapToDouble(Double::parseDouble).toArray())
          .containsExactly(scores.row(row), within(1e-6));
    }

    succeeds("labels predict %s %s --top 2 --out %s", model, data, folder.resolve("top"));
    assertThat(lines("top")).hasSize(2 * ROWS).first().asString().startsWith("NA,1,NA,");

    succeeds("labels predict %s %s --sets --out %s", model, data, folder.resolve("sets"));
    LabelSets sets = tagger.tag(scores);
    assertThat(lines("sets"))
        .isEqualTo(
            IntStream.range(0, ROWS)
                .mapToObj(
                    row ->
                        features.ids().get(row)
                            + ","
                            + Arrays.stream(sets.row(row))
                                .mapToObj(sets.names()::get)
                                .collect(Collectors.joining(";")))
                .toList())
        .contains("01,007;Rock");

    fails("\"refused\" is not a number", "labels train %s --out %s", data, model);
  }

  @Test
  void labelColumnsAreReadAndWrittenInTheirOwnSpelling() throws IOException {
    Path data =
        table(
            "id,x,tag_a,tag_A,tag_c",
            row -> "r" + row + "," + pick(row, "1.50,yes,0,x", "8.50,no,1,"));
    Path verdicts = file("checked.csv", "id,label,verdict\nr0,tag_a,n\nr0,tag_A,TRUE\n");
    succeeds(
        "labels clean %s --labels TAG_? --verified %s --cut 0 --out %s" + RIDGE,
        data,
        verdicts,
        folder);

    assertThat(lines("cleaned.csv"))
        .hasSize(ROWS)
        .contains("r0,1.50,no,1,x", "r1,8.50,no,1,", "r2,1.50,yes,0,x");

    Path unknown = table("x,tag_a,tag_b", row -> row % 5 + ",1," + (row == 7 ? "NA" : "0"));
    fails(
        "\"NA\" is not 0/1",
        "labels train %s --labels tag_* --out %s",
        unknown,
        folder.resolve("m"));
  }

  @Test
  void goldRowsVerdictsAndDuplicatesFollowThePlainToolsRules() throws IOException {
    Path data =
        table(
            "id,text,tags",
            row -> {
              int source = row < 84 ? row : row - 84;
              String words =
                  new Random(source)
                      .ints(12, 0, 2000)
                      .mapToObj(k -> "w" + k)
                      .collect(Collectors.joining(" "));
              boolean untagged = row == 10 || row == 84;
              return "0"
                  + row
                  + ","
                  + pick(source, "sea wave ", "hill rock ")
                  + words
                  + (row >= 87 ? " again" : "")
                  + ","
                  + (untagged ? "" : pick(source, "sea;blue", "hill"));
            });
    Path gold =
        file(
            "gold.csv",
            "id;tags;checked\n010;sea|blue;yes\n011;sea;yes\n012;hill;\nlost;sea;yes\n");
    Path verdicts = file("sheet.csv", "ID;Label;Probability;Verdict\n13;hill;0,9;No\n");
    succeeds(
        "labels clean %s --text text --gold %s --verified %s --out %s" + RIDGE,
        data,
        gold,
        verdicts,
        folder);

    assertThat(messages.toString())
        .contains("not in the data", "lost", "removed zeros", "By 2 checked rows");
    assertThat(lines("review.csv")).contains("011,hill,0.0,", "013,hill,0.0,no");
    assertThat(lines("missing.csv").subList(0, 3))
        .containsExactly("010,blue,1.0,", "010,sea,1.0,", "011,sea,1.0,");
    assertThat(lines("cleaned.csv")).anyMatch(line -> line.matches("011,.*,"));
    assertThat(lines("corrected.csv")).hasSize(ROWS).anyMatch(line -> line.matches("011,.*,sea"));
    assertThat(lines("audit.csv"))
        .hasSize(ROWS)
        .filteredOn(line -> line.contains(",yes,"))
        .hasSize(2);
    assertThat(folder.resolve("summary.json")).content().contains("missing_share");

    TaggedData plain =
        DataFiles.readTagged(
                data, ReadOptions.defaults().withTextColumns(List.of("text")), Monitor.SILENT)
            .data();
    List<Duplicates.Group> groups = Duplicates.of(plain, Run.defaults()).groups();
    assertThat(lines("duplicates.csv"))
        .startsWith("1,00,equal,yes,blue;sea,blue;sea", "1,084,equal,yes,blue;sea,")
        .hasSize(12)
        .zipSatisfy(
            IntStream.range(0, 12).boxed().toList(),
            (line, k) -> {
              Duplicates.Group group = groups.get(k / 2);
              assertThat(line)
                  .startsWith(
                      (k / 2 + 1)
                          + ",0"
                          + group.rows().get(k % 2)
                          + (group.equal() ? ",equal" : ",near"));
            });

    Path part = parts("audit.csv").get(0);
    Files.setLastModifiedTime(part, FileTime.from(Instant.now().plusSeconds(60)));
    fails("was changed after Spark wrote it", "labels clean %s --out %s", data, folder);
  }

  @Test
  void verdictsThatThePlainToolRefusesAreRefused() throws IOException {
    Path data = table("x,tags", row -> pick(row, "1,a", "2,b"));
    String train = "labels train %s --verified %s --out %s";
    Path model = folder.resolve("model");
    fails(
        "both.csv, line 3",
        train,
        data,
        file("both.csv", "id,label,verdict\n1,a,yes\n1,a,0\n"),
        model);
    fails(
        "seem to have been reordered",
        train,
        data,
        file("moved.csv", "id,label,probability,verdict\n2,a,0.2,no\n"),
        model);
  }

  @Test
  void aNetworkWithTypesIsOneMachines() throws IOException {
    Random random = new Random(1);
    Path data =
        table(
            "a,A,count,zip",
            row -> {
              double shared = random.nextGaussian();
              return String.join(
                  ",",
                  "" + shared,
                  row == 3 ? "NA" : "" + (shared + random.nextGaussian()),
                  "" + (random.nextInt(9) + (shared > 0 ? 9 : 0)),
                  pick(row, "01", "02", "03"));
            });
    Path types = file("types.csv", "variable,type\ncount,continuous\nA,ordinal\n");
    succeeds("network fit %s --types %s --out %s", data, types, folder);

    Network plain =
        NetworkLearner.defaults()
            .withTypes(Map.of("count", Family.GAUSSIAN, "A", Family.RANK))
            .fit(DataFiles.readTable(data, ReadOptions.defaults(), Monitor.SILENT), Run.defaults());
    assertThat(lines("edges.csv"))
        .isNotEmpty()
        .zipSatisfy(
            plain.edges(),
            (line, edge) ->
                assertThat(line).startsWith(edge.from() + "," + edge.to() + "," + edge.weight()));
  }

  private Path table(String header, IntFunction<String> row) throws IOException {
    return file(
        "data.csv",
        IntStream.range(0, ROWS)
            .mapToObj(row)
            .collect(Collectors.joining("\n", header + "\n", "\n")));
  }

  private static String pick(int row, String... cells) {
    return cells[row % cells.length];
  }
}

package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.BatchSource;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.TaggedData;
import org.latens.export.PredictionFile;
import org.latens.export.ResultFolder;
import org.latens.io.DataFiles;
import org.latens.io.FeatureSchema;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;
import org.latens.labels.Gold;
import org.latens.labels.Learner;
import org.latens.labels.Quality;
import org.latens.labels.Tagger;
import org.latens.labels.Verdicts;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Metrics;
import org.latens.labels.study.Noise;
import org.latens.network.Edge;
import org.latens.network.Method;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;
import org.latens.review.ReviewFolder;
import org.latens.testing.Fixtures;

/** The examples of docs/java.md, compiled and run. */
class JavaGuideTest {
  @TempDir Path folder;

  @Test
  void everyExampleInTheGuideIsInThisFile() throws IOException {
    String guide = Files.readString(Fixtures.root().resolve("docs/java.md"));
    String source =
        Files.readString(
            Fixtures.root().resolve("cli/src/test/java/org/latens/cli/JavaGuideTest.java"));
    List<String> examples =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(guide)
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(examples)
        .isNotEmpty()
        .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example));
  }

  @Test
  void labelsFromArrays() throws IOException {
    Random random = new Random(1);
    double[][] rows = new double[300][];
    boolean[][] present = new boolean[300][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = new double[] {random.nextGaussian(), random.nextGaussian()};
      present[row] = new boolean[] {rows[row][0] > 0, rows[row][0] <= 0, rows[row][1] > 0.5};
    }
    double[][] newRows = {{2, -2}};
    Path file = folder.resolve("model.latens");

    Features features = Features.of(rows);
    LabelSets candidates = LabelSets.of(List.of("sea", "hill", "town"), present);
    TaggedData data = TaggedData.of(features, candidates);

    Tagger tagger = Learner.auto().fit(data, Run.defaults());
    tagger.save(file);
    Matrix scores = Tagger.load(file).predict(Features.of(newRows));
    LabelSets tags = tagger.tag(scores);

    assertThat(tags.row(0)).containsExactly(0);

    LabelSets noisy = Noise.gamma(50).apply(features, candidates, 1);
    Learner pard = Learner.named("pard").withEpochs(20);
    Tagger trained = pard.fit(TaggedData.of(features, noisy), Run.defaults());
    double precision =
        Metrics.defaults()
            .evaluate(trained.predict(features), candidates)
            .get(Metric.AVERAGE_PRECISION);

    assertThat(precision).isGreaterThan(0.85);
  }

  @Test
  void cleaningAFile() throws IOException {
    Path songs = Invocation.SONGS;

    Run run = Run.defaults().withSeed(7).withThreads(2).withMonitor(Monitor.SILENT);
    ReadOptions options = ReadOptions.defaults().withTagColumn("tags");
    TaggedData data = DataFiles.readTagged(songs, options, run.monitor()).data();
    Verdicts verdicts = Verdicts.builder().add("song-003", "party", false).build();

    Cleaning cleaning = Cleaner.defaults().withVerdicts(verdicts).clean(data, run);
    Cleaning.Tag mostSuspect = cleaning.tags().get(0);
    LabelSets kept = cleaning.cleaned();
    ResultFolder.of(cleaning).writeTo(folder);

    assertThat(mostSuspect.probability()).isZero();
    assertThat(kept.size(2)).isLessThan(data.candidates().size(2));
    assertThat(folder.resolve("review.csv")).isNotEmptyFile();

    Evidence evidence = Cleaner.defaults().score(data, run);
    Gold gold = Gold.of(Map.of("song-003", List.of("acoustic", "folk")));
    Cleaning again = Cleaner.defaults().withGold(gold).judge(evidence, run);
    Quality.Share falseShare = again.quality().falseShare();
    LabelSets better = again.corrected();

    assertThat(again.quality().checkedRows()).isEqualTo(1);
    assertThat(falseShare.estimate().orElseThrow())
        .isStrictlyBetween(falseShare.low(), falseShare.high());
    assertThat(better.size(2)).isEqualTo(2);

    ReviewFolder review = ReviewFolder.open(folder, data, run.monitor());
    review.add(verdicts);
    Cleaner informed = Cleaner.defaults().withVerdicts(review.verdicts()).withGold(review.gold());
    review.write(ResultFolder.of(informed.judge(evidence, run)));

    assertThat(ReviewFolder.open(folder, data, run.monitor()).verdicts()).isEqualTo(verdicts);

    Tagger tagger = Tagger.load(folder.resolve("model.latens"));
    FeatureSchema schema =
        FeatureSchema.of(tagger.numericNames(), tagger.categoryNames(), tagger.textNames());
    ReadOptions asTrained = ReadOptions.defaults().withReading(tagger.reading());
    BatchSource<Features> batches =
        DataFiles.streamFeatures(songs, schema, asTrained, run.monitor());
    PredictionFile.top(3).write(tagger, batches, run, folder.resolve("top.csv"));

    assertThat(Files.readAllLines(folder.resolve("top.csv"))).hasSize(1 + 3 * data.rows());
  }

  @Test
  void aNetworkFromArrays() {
    Random random = new Random(1);
    double[][] rows = new double[500][];
    for (int row = 0; row < rows.length; row++) {
      double rain = random.nextGaussian();
      double river = rain + random.nextGaussian();
      rows[row] = new double[] {rain, river, river + random.nextGaussian(), random.nextGaussian()};
    }

    Table table = Table.of(List.of("rain", "river", "flood", "wind"), rows);
    Network network = NetworkLearner.defaults().fit(table, Run.defaults());
    List<Edge> edges = network.edges();
    List<Integer> otherCommunities = network.membership("river").alsoIn();
    OptionalInt broadest = network.levels().get(0).community("river");

    NetworkLearner glasso = NetworkLearner.defaults().withMethod(Method.GLASSO).withResamples(20);
    double stability = glasso.fit(table, Run.defaults()).edges().get(0).stability().orElseThrow();

    assertThat(edges)
        .map(edge -> edge.from() + "-" + edge.to())
        .containsExactlyInAnyOrder("rain-river", "flood-river");
    assertThat(otherCommunities).isEmpty();
    assertThat(broadest).hasValue(1);
    assertThat(stability).isEqualTo(1);
  }

  @Test
  void aSimulatedNetwork() {
    SimulatedData drawn =
        Simulation.defaults().withVariables(20).withCommunities(2).draw(Run.defaults());
    Network found = NetworkLearner.defaults().fit(drawn.table(), Run.defaults());
    double f1 = EdgeScores.of(Pair.edgesOf(found), drawn.edges()).f1();
    double nmi = CommunityScores.of(Cover.of(found), drawn.communities()).nmi();

    assertThat(f1).isGreaterThan(0.9);
    assertThat(nmi).isGreaterThan(0.9);
  }

  @Test
  void aMonitorOfWarnings() {
    List<String> warnings = new ArrayList<>();
    Monitor monitor =
        notice -> {
          if (notice.level() == Notice.Level.WARNING) {
            warnings.add(notice.toString());
          }
        };

    TaggedData data =
        DataFiles.readTagged(Invocation.SONGS, ReadOptions.defaults(), monitor).data();
    Verdicts unknown =
        Verdicts.builder().add("song-003", "party", false).add("nobody", "party", true).build();
    Learner.named("ridge").withVerdicts(unknown).fit(data, Run.defaults().withMonitor(monitor));

    assertThat(warnings).singleElement().asString().startsWith("1 of 2 verdicts");
  }
}

package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Json;
import org.latens.core.internal.Rng;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.labels.Tagger;
import org.latens.labels.study.Metrics;
import org.latens.testing.Fixtures;

class FeatureCasesTest {
  @TempDir Path folder;

  private static Path input(String name) {
    return Fixtures.testCase("labels/" + name);
  }

  private static List<TextRecord> records(Path file) {
    return TextRecord.readAll(file, List.of("id"));
  }

  @Test
  void copiesShareAFoldAndAreCounted() {
    Map<String, Double> once = probabilities("once", 0);
    double auc = auc(once);
    for (Map<String, Double> copied :
        List.of(probabilities("twice", 150), probabilities("third", 50))) {
      assertThat(auc(copied)).isCloseTo(auc, within(0.04));
    }
    assertThat(records(folder.resolve("twice/duplicates.csv")))
        .hasSize(300)
        .allMatch(row -> row.get("match").equals("equal") && row.get("tags_disagree").equals("no"));
    assertThat(records(folder.resolve("once/duplicates.csv"))).isEmpty();
    assertThat(
            latens(
                    "network",
                    "fit",
                    input("duplicate-rows/net-tenfold.csv"),
                    "--out",
                    folder.resolve("net"))
                .succeeds()
                .err())
        .contains("180 of");
  }

  /** The first copy of each row's tags, as "id label". */
  private Map<String, Double> probabilities(String name, int copies) {
    String err =
        latens(
                "labels",
                "clean",
                input("duplicate-rows/" + name + ".csv"),
                "--out",
                folder.resolve(name))
            .succeeds()
            .err();
    assertThat(err.contains(copies + " of " + (150 + copies) + " rows are duplicates"))
        .isEqualTo(copies > 0);
    return records(folder.resolve(name).resolve("review.csv")).stream()
        .filter(row -> row.get("id").endsWith("_0"))
        .collect(
            Collectors.toMap(
                row -> row.get("id").replace("_0", " ") + row.get("label"),
                row -> Double.valueOf(row.get("probability"))));
  }

  private static double auc(Map<String, Double> probabilities) {
    Set<String> truth =
        records(input("duplicate-rows/truth.csv")).stream()
            .flatMap(
                row ->
                    Arrays.stream(row.get("tags").split(";")).map(tag -> row.get("id") + " " + tag))
            .collect(Collectors.toSet());
    List<String> tags = List.copyOf(probabilities.keySet());
    boolean[] isTrue = new boolean[tags.size()];
    IntStream.range(0, isTrue.length).forEach(k -> isTrue[k] = truth.contains(tags.get(k)));
    return Metrics.auc(tags.stream().mapToDouble(probabilities::get).toArray(), isTrue);
  }

  @Test
  void hashedFeaturesFitInASmallHeap() throws Exception {
    Path model = folder.resolve("m");
    Path wide = input("hashed-features/wide.svm");
    inAnotherJvm(
            "-Xmx64m",
            "labels",
            "clean",
            input("hashed-features/hashed.svm"),
            "--out",
            folder.resolve("o"))
        .succeeds();
    inAnotherJvm("-Xmx64m", "labels", "train", wide, "--method", "ridge", "--out", model)
        .succeeds();
    assertThat(Files.size(model)).isLessThan(10_000);
    inAnotherJvm(
            "-Xmx64m", "labels", "predict", model, wide, "--sets", "--out", folder.resolve("p.csv"))
        .succeeds();
    assertThat(records(folder.resolve("p.csv")).stream().map(row -> row.get("tags")))
        .startsWith("a", "b", "a");
  }

  /** Only the vectors tell the tags, and they tell them only within a patient. */
  @Test
  void embeddingsAreLearntAndAGroupSharesAFold() throws IOException {
    int rows = 200;
    int width = 40;
    StringBuilder table = new StringBuilder("patient,x,tags\n");
    ByteBuffer vectors = ByteBuffer.allocate(128 + 4 * rows * width).order(ByteOrder.LITTLE_ENDIAN);
    String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (200, 40), }";
    vectors.put(
        "\u0093NUMPY\u0001\0v\0%-117s\n".formatted(header).getBytes(StandardCharsets.ISO_8859_1));
    Rng rng = Rng.of(1, "vectors");
    for (int row = 0; row < rows; row++) {
      table.append("p" + row % width + "," + rng.nextDouble() + (row % 2 == 0 ? ",a\n" : ",b\n"));
      for (int j = 0; j < width; j++) {
        vectors.putFloat((float) ((j == row % width ? 9 : 0) + rng.nextGaussian()));
      }
    }
    Path data = Files.writeString(folder.resolve("d.csv"), table);
    Path npy = Files.write(folder.resolve("v.npy"), vectors.array());
    assertThat(studyError(data, npy, "--exclude")).isLessThan(0.15);
    assertThat(studyError(data, npy, "--group")).isGreaterThan(0.3);

    Path model = folder.resolve("m");
    latens("labels", "train", data, "--embeddings", npy, "--group", "patient", "--out", model)
        .succeeds();
    assertThat(Tagger.load(model).categoryNames()).isEmpty();
    latens("labels", "predict", model, data, "--embeddings", npy, "--out", folder.resolve("p.csv"))
        .succeeds();
    latens("labels", "predict", model, data, "--out", folder.resolve("q.csv"))
        .isRefused("--embeddings");
  }

  private double studyError(Path data, Path npy, String patientOption) {
    Path out = folder.resolve("study" + patientOption);
    latens(
            "labels",
            "compare",
            data,
            "--embeddings",
            npy,
            patientOption,
            "patient",
            "--methods",
            "ridge",
            "--noise",
            "none",
            "--folds",
            4,
            "--out",
            out)
        .succeeds();
    return TextRecord.readAll(out.resolve("results.csv"), List.of()).stream()
        .filter(row -> row.get("metric").equals("one-error"))
        .mapToDouble(row -> Double.parseDouble(row.get("mean")))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void anUnseenCategoryGetsANotice() {
    Path model = folder.resolve("m");
    latens(
            "labels",
            "train",
            input("unseen-category/train.csv"),
            "--method",
            "ridge",
            "--out",
            model)
        .succeeds();
    assertThat(
            latens(
                    "labels",
                    "predict",
                    model,
                    input("unseen-category/new.csv"),
                    "--out",
                    folder.resolve("p.csv"))
                .succeeds()
                .err())
        .containsOnlyOnce("2 of 3 values of \"city\" were not seen in training");
  }

  @Test
  void withoutTheNativeLibraryTextsAreStillLearnt() throws Exception {
    Fixtures.assumeBundledEncoder();
    Path data =
        Files.writeString(
            folder.resolve("d.csv"),
            "text,tags\nmy dog,pet\nmy cat,pet\nmy car,thing\na car,thing\n");
    Path model = folder.resolve("m");
    assertThat(
            inAnotherJvm(
                    "-Donnxruntime.native.path=" + folder,
                    "labels",
                    "train",
                    data,
                    "--text",
                    "text",
                    "--out",
                    model)
                .succeeds()
                .err())
        .contains("words and spelling alone", "native library did not load");
    assertThat(Tagger.load(model).encoderName()).isEmpty();
  }

  @Test
  void evaluateTakesEveryFormThatPredictWrites() throws IOException {
    Path truth = Files.writeString(folder.resolve("truth.csv"), "id,tags\nz,c\nx,a;b\ny,b\n");
    Map<?, ?> sets = metrics("id,tags\nx,a\ny,a;b\nz,\n", truth);
    assertThat(sets.get("micro-f1")).isEqualTo(4.0 / 7);
    assertThat(sets.get("hamming-loss")).isEqualTo(3.0 / 9);
    assertThat(sets.get("average-precision")).isNull();
    Map<?, ?> best = metrics("id,rank,label,score\nx,1,a,0.9\ny,1,a,0.6\nz,1,b,0.2\n", truth);
    assertThat(best.get("one-error")).isEqualTo(2.0 / 3);
    assertThat(best.get("micro-f1")).isEqualTo(2.0 / 6);
    latens(
            "labels",
            "evaluate",
            Files.writeString(folder.resolve("bad.csv"), "id,tags\nx,q\n"),
            truth)
        .isRefused("none of the labels");

    Path model = folder.resolve("m");
    Path songsTruth = Invocation.SONGS.resolveSibling("songs-truth.csv");
    latens("labels", "train", Invocation.SONGS, "--method", "ridge", "--out", model).succeeds();
    List<Map<?, ?>> results = new ArrayList<>();
    for (String form : List.of("--quiet", "--top=1000", "--sets")) {
      Path out = folder.resolve(results.size() + ".csv");
      latens("labels", "predict", model, Invocation.SONGS, form, "--out", out).succeeds();
      results.add(metrics(Files.readString(out), songsTruth));
    }
    assertThat((Double) results.get(1).get("average-precision"))
        .isCloseTo((Double) results.get(0).get("average-precision"), within(1e-12));
    assertThat((Double) results.get(2).get("micro-recall")).isGreaterThan(0.7);
  }

  private Map<?, ?> metrics(String predictions, Path truth) throws IOException {
    Path file = Files.writeString(folder.resolve("predictions.csv"), predictions);
    return (Map<?, ?>)
        Json.parseObject(latens("labels", "evaluate", file, truth, "--json").succeeds().out())
            .get("metrics");
  }

  private Invocation inAnotherJvm(String flag, Object... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Stream<String> start =
        Stream.of(
            java,
            flag,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(
                Stream.concat(start, Arrays.stream(arguments).map(String::valueOf)).toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    return new Invocation(process.waitFor(), "", Files.readString(log));
  }
}

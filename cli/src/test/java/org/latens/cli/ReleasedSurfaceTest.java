package org.latens.cli;

import static org.latens.cli.Invocation.SONGS;
import static org.latens.cli.Invocation.SURVEY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.testing.Fixtures;
import org.latens.testing.Surface;

class ReleasedSurfaceTest {
  private static final Path NOTES = Fixtures.root().resolve("labels/src/test/resources/notes.csv");

  private final Surface surface =
      new Surface(words -> Invocation.latens(words.toArray()).succeeds().out());
  @TempDir Path in;
  @TempDir Path out;

  @Test
  void everyReleasedCommandOptionFileColumnAndEntryIsStillThere() throws IOException {
    runTheLabelCommands();
    runTheNetworkCommands();
    surface.addFiles(out);
    surface.assertKeeps("cli.txt");
  }

  private void runTheLabelCommands() throws IOException {
    Path model = out.resolve("songs.latens");
    Path scores = out.resolve("scores.csv");
    Path truth = SONGS.resolveSibling("songs-truth.csv");
    surface.run("labels clean %s --out %s", SONGS, out.resolve("clean"));
    surface.run(
        "labels clean %s --text note --method ridge --out %s", NOTES, out.resolve("clean-no-ids"));
    surface.run(
        "labels clean %s --annotator rater --method ridge --gold %s --out %s",
        ratedTwice(SONGS),
        Files.write(in.resolve("gold.csv"), Files.readAllLines(truth).subList(0, 31)),
        out.resolve("clean-rated"));
    surface.run("labels train %s --method ridge --out %s", SONGS, model);
    surface.run("labels predict %s %s --out %s", model, SONGS, scores);
    surface.run("labels predict %s %s --top 2 --out %s", model, SONGS, out.resolve("top.csv"));
    surface.run("labels predict %s %s --sets --out %s", model, SONGS, out.resolve("sets.csv"));
    surface.run("labels export %s --out %s", model, out.resolve("songs.onnx"));
    surface.run("labels corrupt %s --gamma 50 --out %s", SONGS, out.resolve("corrupt.csv"));
    surface.run(
        "labels evaluate %s %s --out %s --per-label %s",
        scores, truth, out.resolve("metrics.csv"), out.resolve("per-label.csv"));
    Files.writeString(
        out.resolve("metrics.json"), surface.run("labels evaluate %s %s --json", scores, truth));
    surface.run(
        "labels compare %s --text note --methods ridge,pml-ni --folds 2 --out %s",
        NOTES, out.resolve("label-study"));
  }

  private void runTheNetworkCommands() throws IOException {
    Path fit = out.resolve("fit");
    surface.run("network fit %s --out %s", SURVEY, fit);
    surface.run(
        "network fit %s --method lasso --communities 2 --resamples 2 --out %s",
        SURVEY, out.resolve("fit-resampled"));
    surface.run(
        "network differ %s --by arm --permutations 19 --out %s",
        inTwoArms(SURVEY), out.resolve("differ"));
    Files.writeString(
        out.resolve("score.json"),
        surface.run(
            "network score %s --groups %s --edges %s --json",
            fit,
            SURVEY.resolveSibling("survey-groups.csv"),
            SURVEY.resolveSibling("survey-edges.csv")));
    surface.run(
        "network simulate --rows 30 --variables 8 --communities 2 --out %s", out.resolve("drawn"));
    surface.run(
        "network compare --family gaussian --rows 128 --methods lasso --seeds 1 --out %s",
        out.resolve("network-study"));
  }

  private Path ratedTwice(Path table) throws IOException {
    List<String> lines = Files.readAllLines(table);
    List<String> rated = new ArrayList<>(List.of(lines.get(0) + ",rater"));
    lines.stream().skip(1).forEach(line -> rated.addAll(List.of(line + ",a", line + ",b")));
    return Files.write(in.resolve("rated.csv"), rated);
  }

  private Path inTwoArms(Path table) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(table));
    for (int k = 0; k < lines.size(); k++) {
      lines.set(k, lines.get(k) + (k == 0 ? ",arm" : k % 2 == 0 ? ",a" : ",b"));
    }
    return Files.write(in.resolve("arms.csv"), lines);
  }
}

package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;

class TimeReportTest {
  private static final NetworkLearner LEARNER =
      NetworkLearner.defaults().withSubject("id").withTime("beep");

  @RegisterExtension final Browser browser = new Browser();
  @TempDir Path folder;

  /** In it a predicts b, and goes with c. */
  private static Table diary(int subjects, int beeps) {
    Rng rng = Rng.of(3, "diary");
    double[][] rows = new double[subjects * beeps][];
    double before = 0;
    for (int row = 0; row < rows.length; row++) {
      int id = row / beeps;
      double a = rng.nextGaussian();
      rows[row] =
          new double[] {
            id, row % beeps, id % 2, a, before + rng.nextGaussian(), a + rng.nextGaussian()
          };
      before = a;
    }
    return Table.of(List.of("id", "beep", "arm", "a", "b", "c"), rows);
  }

  @Test
  void theFilesAndThePageSayWhichNetworkIsWhich() throws IOException {
    Network network =
        LEARNER.withCovariates(List.of("arm")).withResamples(6).fit(diary(20, 30), Run.defaults());
    browser.open(ResultFolder.of(network), folder);

    List<String> temporal = Files.readAllLines(folder.resolve("temporal.csv"));
    assertThat(temporal.get(0))
        .isEqualTo("from,to,weight,probability,stability,weight_low,weight_high")
        .isEqualTo(Files.readAllLines(folder.resolve("between.csv")).get(0));
    assertThat(temporal.get(1)).startsWith("a,b,0.");
    assertThat(Files.readAllLines(folder.resolve("variables.csv")).get(0))
        .contains(",in_strength,out_strength,in_strength_low,");
    assertThat(browser.texts("h2")).contains("Contemporaneous dependencies");
    assertThat(browser.find(".methods").getText())
        .contains(
            "580 pairs of rows from 20 subjects", "bias of short series", "jackknife over subjects")
        .contains(
            "1 contemporaneous edge",
            "it has " + (temporal.size() - 1) + " edge",
            "The between-subject network is");
  }

  @Test
  void aComparisonOfTwoWavesSaysWhatItTested() throws IOException {
    browser.open(
        ResultFolder.of(
            LEARNER.withPermutations(19).differ(diary(200, 2), "arm", Run.defaults()), 0.5),
        folder);

    assertThat(Files.readAllLines(folder.resolve("temporal-differences.csv"))).hasSize(1 + 9);
    assertThat(browser.find("body").getText())
        .contains("This page shows the contemporaneous network");
    assertThat(browser.find(".methods").getText())
        .contains("cross-lagged", "refitted both groups' autoregressions")
        .doesNotContain("ridge", "short series");
  }
}

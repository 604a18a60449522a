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
import org.openqa.selenium.Keys;

class TimeReportTest {
  private static final NetworkLearner LEARNER =
      NetworkLearner.defaults().withSubject("id").withTime("beep");

  @RegisterExtension final Browser browser = new Browser();
  @TempDir Path folder;

  /** In it a predicts itself and b, and goes with c. */
  private static Table diary(int subjects, int beeps) {
    Rng rng = Rng.of(3, "diary");
    double[][] rows = new double[subjects * beeps][];
    double before = 0;
    for (int row = 0; row < rows.length; row++) {
      int id = row / beeps;
      double a = 0.4 * before + rng.nextGaussian();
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
    assertThat(browser.texts("#time svg svg > text")).contains("Temporal", "Between subjects");
    assertThat(browser.texts("#time td")).contains("a → b", "a → a");
    assertThat(String.join("", browser.attributes("[data-name=temporal] .heads", "d")).split("Z"))
        .hasSize(temporal.size() - 1);
    assertThat(browser.texts("#centralities text")).contains("in-strength", "betweenness");
    assertThat(Samples.column(Samples.csv(folder.resolve("contrasts.csv")), "measure"))
        .contains("temporal_edge", "out_strength", "closeness");
    browser.find("input[type=number]").sendKeys(Keys.END, "9");
    assertThat(browser.texts("[data-name=temporal] .heads")).isEmpty();
    assertThat(browser.find(".methods").getText() + "\n")
        .isEqualTo(Files.readString(folder.resolve("methods.md")));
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
    assertThat(browser.texts("#totals td"))
        .contains("0 and 1, contemporaneous", "0 and 1, temporal");
    assertThat(browser.texts("#temporal td:first-child")).hasSize(9).contains("a → b");
    assertThat(Files.readString(folder.resolve("centrality-differences.csv")))
        .contains("b,in_strength,0,1,");
    assertThat(browser.find(".methods").getText())
        .contains("cross-lagged", "refitted both groups' autoregressions")
        .doesNotContain("ridge", "short series");
  }
}

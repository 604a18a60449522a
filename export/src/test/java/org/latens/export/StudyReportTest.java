package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class StudyReportTest {
  @RegisterExtension final Browser browser = new Browser();
  @TempDir Path folder;

  @Test
  void labelStudyHasTablesRanksAndCurvesOnAPhone() throws IOException {
    String name = Samples.AWKWARD.get(0);
    browser.open(ResultFolder.of(Samples.study(name)), folder, 375);

    assertThat(browser.texts("#metric-0 td:first-child")).startsWith(name + " gamma:10");
    assertThat(browser.texts("#metric-0 text"))
        .contains("sharp 1.00", "2.00 blunt", "noise level (gamma)");
    assertThat(browser.texts("#metric-0 .series")).hasSize(2);
    assertThat(browser.texts("#metric-0 .tied")).containsExactly("sharp, blunt");
    assertThat(browser.texts("#marks dt")).contains("●", "○", "win/tie/loss", "gamma:X");
    assertThat(browser.texts("#metric-0 .note").get(0)).contains("ranking of labels");
    assertThat(browser.scrollsSideways()).isFalse();
    assertThat(browser.script("return JSON.stringify(tiedRuns([1, 1.5, 2.4, 2.6, 5], 1.2))"))
        .isEqualTo("[[0,1],[1,3]]");
  }

  @Test
  void networkStudyHasCurvesAgainstSampleSize() throws IOException {
    browser.open(ResultFolder.of(StudyFilesTest.comparison()), folder);

    assertThat(browser.texts("#metric-0 strong")).containsExactly("0.0 ± 0.0", "0.0 ± 0.0");
    assertThat(browser.texts("#metric-0 text"))
        .contains("sample size", "100", "200", "exact", "eager");
  }
}

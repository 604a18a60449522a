package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Names;
import org.latens.io.DataFiles;
import org.latens.io.internal.FormulaGuard;
import org.openqa.selenium.Keys;

class LabelsReportTest {
  private static final List<String> LABELS = List.of("sea", "sky", "sun");
  private static final String WARNS_ON_LEAVING =
      "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))";

  @RegisterExtension final Browser browser = new Browser();
  @TempDir Path folder;

  @Test
  void keyboardMarksSurviveAReloadAndDownloadWithTheEarlierVerdicts() throws Exception {
    browser.open(cleaning(List.of("a", "b"), LABELS), folder);
    assertThat(browser.script(WARNS_ON_LEAVING)).isEqualTo(false);

    browser.find(".review").sendKeys("nyy", Keys.ARROW_UP, "ujn");
    assertThat(browser.script(WARNS_ON_LEAVING)).isEqualTo(true);
    browser.reload();
    assertThat(browser.find(".progress").getText())
        .matches("4 verdicts, \\d changes not downloaded");
    browser.press("#review", "Download verified.csv");

    assertThat(browser.downloaded("verified.csv"))
        .hasContent("id,label,verdict\na,sea,no\na,sky,yes\nb,sea,no\nb,sun,yes\ngone,sea,no");
    assertThat(browser.script(WARNS_ON_LEAVING)).isEqualTo(false);

    browser.open(cleaning(List.of("b", "a"), LABELS), folder);
    assertThat(browser.texts(".progress")).containsExactly("1 verdict");
  }

  @Test
  void downloadGuardsFormulasExactlyAsTheCsvWriterDoes() throws Exception {
    List<String> ids = new ArrayList<>(Samples.AWKWARD);
    ids.addAll(List.of("+1.5e3%", "-x", "' =y", "-", "a;=b", "@"));
    browser.open(cleaning(ids, List.of("=tag")), folder, 375);

    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.scrollsSideways()).isFalse();
    browser.find(".review").sendKeys("n".repeat(ids.size()));
    browser.press("#review", "Download verified.csv");

    Path file = browser.downloaded("verified.csv");
    ids.add("gone");
    assertThat(Samples.column(Samples.csv(file), "id"))
        .isEqualTo(ids.stream().map(FormulaGuard::protect).toList());
    assertThat(DataFiles.readRecords(file, List.of("id", "label", "verdict")))
        .extracting(line -> line.get("id"))
        .isEqualTo(ids);
  }

  @Test
  void showsRatesAndNetworkAndPagesThroughManyTags() throws IOException {
    browser.open(cleaning(Names.numbered("r", 1, 40_000), LABELS), folder);

    assertThat(browser.texts(".rate")).hasSize(3);
    assertThat(browser.texts(".rate.unpinned")).hasSize(2);
    assertThat(browser.texts("#graph .name")).hasSameElementsAs(LABELS);
    assertThat(browser.texts("#curves .series")).isNotEmpty();
    assertThat(browser.texts(".review tbody tr")).hasSize(15);

    browser.find(".review").sendKeys(Keys.END);
    assertThat(browser.texts(".position")).containsExactly("119,986–120,000 of 120,000");
    browser.find(".rate.unpinned").click();
    assertThat(browser.texts(".review td:nth-child(2)")).containsOnly("sky");
    browser.find("#review input").sendKeys("r39999");
    assertThat(browser.texts(".review td:first-child")).containsExactly("r39999");
    browser.press("#probabilities", "Review the suggested rows");
    assertThat(browser.texts(".review td:first-child")).containsExactly("r2", "r2", "r2");
  }

  private static ResultFolder cleaning(List<String> ids, List<String> labels) {
    return ResultFolder.of(KnownCleaning.of(KnownCleaning.rows(ids), labels));
  }
}

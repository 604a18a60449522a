package org.latens.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.io.internal.FormulaGuard;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Gold;
import org.latens.labels.Learner;
import org.latens.labels.Ratings;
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

    browser.find(".review").sendKeys("nyyujn");
    assertThat(browser.script(WARNS_ON_LEAVING)).isEqualTo(true);
    browser.reload();
    assertThat(browser.texts(".progress"))
        .containsExactly("1 verdict used, 3 changes not downloaded");
    assertThat(browser.texts("[aria-current] td")).startsWith("b", "sky");
    browser.press("#review", "Download verified.csv");

    assertThat(TextRecord.readAll(browser.downloaded("verified.csv"), List.of()))
        .extracting(
            line ->
                Stream.of("id", "label", "verdict", "used").map(line::get).collect(joining(" ")))
        .containsExactly(
            "a sea no no", "a sky yes no", "b sea no no", "b sun yes yes", "gone sea no yes");
    assertThat(browser.script(WARNS_ON_LEAVING)).isEqualTo(false);
    assertThat(browser.texts(".verdict small"))
        .containsExactly("awaits a run", "awaits a run", "awaits a run", "used");
  }

  @Test
  void correctionsAndWithdrawalsOutlastARunThatHadTheEarlierMarks() throws IOException {
    KnownCleaning first = KnownCleaning.of(KnownCleaning.rows(List.of("a", "b")), LABELS);
    browser.open(ResultFolder.of(first), folder);
    browser.find(".review").sendKeys("yyy");
    browser.press("#review", "Download verified.csv");
    browser.find(".review").sendKeys(Keys.HOME, "nu");
    browser.press("#review", "Download verified.csv");

    browser.open(ResultFolder.of(confirmed(first, 3)), folder);
    assertThat(browser.texts("[aria-pressed=true]")).containsExactly("no", "yes", "yes");
    assertThat(browser.texts(".verdict small"))
        .containsExactly("awaits a run", "awaits a run", "used", "used");
  }

  @Test
  void opensOnTheFirstOpenTagAndStopsAfterTheLast() throws IOException {
    KnownCleaning open = KnownCleaning.of(KnownCleaning.rows(List.of("a", "b")), LABELS);
    browser.open(ResultFolder.of(confirmed(open, 4)), folder);
    assertThat(browser.texts("[aria-current] td")).startsWith("b", "sky");
    browser.find(".review").sendKeys("nnyy");
    assertThat(browser.texts("[aria-pressed=true]")).endsWith("yes", "no", "no");
  }

  @Test
  void marksFollowTheirRowsWhenTheDataChanges() throws IOException {
    String words = "one two three four five six seven eight nine ten ";
    browser.open(texts(List.of("a", "b", "c"), words + "a", words + "b", "c"), folder);
    browser.find(".review").sendKeys("nn");

    browser.open(texts(List.of("new", "b", "a", "c"), "x", "other", words + "fixed", "c"), folder);
    assertThat(browser.texts(".marked td:first-child")).containsExactly("a");
  }

  @Test
  void aRealCleaningShowsMissingTagsQualityAnnotatorsAndDuplicates() throws IOException {
    int rows = 80;
    double[][] values = new double[rows][];
    List<List<String>> tags = new ArrayList<>();
    Ratings.Builder ratings = Ratings.builder();
    Map<String, List<String>> gold = new HashMap<>();
    for (int row = 0; row < rows; row++) {
      int original = row == 79 ? 1 : row;
      Random random = new Random(31L * original * original);
      values[row] = random.doubles(12).map(noise -> original % 2 * 3 + noise).toArray();
      List<String> truth = List.of(LABELS.get(row % 2), "sun");
      tags.add(row % 8 == 7 ? List.of("sun") : truth);
      ratings.add(String.valueOf(row + 1), "first", tags.get(row));
      ratings.add(String.valueOf(row + 1), "second", tags.get(row));
      if (row < 24) {
        gold.put(String.valueOf(row + 1), truth);
      }
    }
    Cleaning cleaning =
        Cleaner.defaults()
            .withLearner(Learner.named("ridge"))
            .withRatings(ratings.build())
            .withGold(Gold.of(gold))
            .clean(TaggedData.of(Features.of(values), LabelSets.ofTags(tags)), Samples.RUN);
    browser.open(ResultFolder.of(cleaning), folder, 375);

    assertThat(browser.texts(".share small")).hasSize(2).allMatch(text -> text.startsWith("95%"));
    assertThat(browser.texts("#annotators td:first-child")).containsExactly("first", "second");
    assertThat(browser.texts("#duplicates .suspect")).containsExactly("sky");
    browser.press("#review", "Missing tags");
    assertThat(browser.texts(".review td:nth-child(2)")).startsWith("skynot given, added");
    assertThat(browser.scrollsSideways()).isFalse();
  }

  @Test
  void showsAndSearchesWholeRows() throws IOException {
    String text = "word ".repeat(100) + "needle";
    browser.open(texts(List.of("a", "b"), "short", text), folder);
    browser.find("#review input").sendKeys("NEEDLE");
    assertThat(browser.texts(".card p")).containsExactly(text);
    assertThat(browser.texts(".card dl")).containsExactly("f10");
  }

  @Test
  void onAPhoneLongLabelsDifferAndNextShowsTheTopOfThePage() throws IOException {
    String stem = "International Classification of Diseases, chapter on ";
    List<String> labels = new ArrayList<>();
    for (String organ : List.of("heart", "lungs")) {
      for (String course : List.of("acute", "chronic")) {
        labels.add(stem + organ + ", with complications that are " + course);
      }
    }
    browser.open(cleaning(Names.numbered("r", 1, 20), labels), folder, 375);
    assertThat(browser.texts(".rate text:first-of-type")).hasSize(4).doesNotHaveDuplicates();
    assertThat(browser.texts("#review option")).doesNotHaveDuplicates();

    browser.press("#review", "Next");
    assertThat(
            browser.script(
                "return document.querySelector('.review').getBoundingClientRect().top > -1"))
        .isEqualTo(true);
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
    assertThat(TextRecord.readAll(file, List.of("id", "label", "verdict")))
        .extracting(line -> line.get("id"))
        .isEqualTo(ids);
  }

  @Test
  void showsRatesAndNetworkAndPagesThroughManyTags() throws IOException {
    browser.open(cleaning(Names.numbered("r", 1, 40_000), LABELS), folder);

    assertThat(browser.texts(".rate")).hasSize(3);
    assertThat(browser.texts(".rate.unpinned")).as("no row was checked").hasSize(3);
    assertThat(browser.texts(".share small")).containsExactly("a guess; 95% range: 0% to 100%");
    assertThat(browser.texts("#graph .name")).hasSameElementsAs(LABELS);
    assertThat(browser.texts("#curves .series")).isNotEmpty();
    assertThat(browser.texts(".review tbody tr")).hasSize(15);

    browser.find(".review").sendKeys(Keys.END);
    assertThat(browser.texts(".position")).containsExactly("119,986–120,000 of 120,000");
    browser.find(".rate + .rate").click();
    assertThat(browser.texts(".review td:nth-child(2)")).containsOnly("skydropped");
    browser.find("#review input").sendKeys("r39999");
    assertThat(browser.texts(".review td:first-child")).containsExactly("r39999");
    browser.find("#review input").clear();
    browser.press("#review", "All labels");
    browser.press("#review", "Suggested rows");
    assertThat(browser.texts(".review td:first-child")).containsExactly("r2", "r2", "r2");
  }

  private static ResultFolder cleaning(List<String> ids, List<String> labels) {
    return ResultFolder.of(KnownCleaning.of(KnownCleaning.rows(ids), labels));
  }

  private static ResultFolder texts(List<String> ids, String... texts) {
    Features rows = KnownCleaning.rows(ids).withTexts(List.of(Column.text("note", texts)));
    return ResultFolder.of(KnownCleaning.of(rows, List.of("sea")));
  }

  /** The same cleaning after a run that had a yes on its first tags. */
  private static KnownCleaning confirmed(KnownCleaning cleaning, int count) {
    List<Cleaning.Tag> tags = new ArrayList<>(cleaning.tags());
    for (int k = 0; k < count; k++) {
      Cleaning.Tag tag = tags.get(k);
      tags.set(k, new KnownCleaning.Given(tag.row(), tag.id(), tag.label(), 1, Optional.of(true)));
    }
    return new KnownCleaning(cleaning.data(), tags);
  }
}

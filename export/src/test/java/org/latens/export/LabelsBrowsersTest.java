package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.testing.Tab.DOWN;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Monitor;
import org.latens.export.internal.Amend;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;
import org.latens.labels.Verdicts;
import org.latens.testing.Bidi;
import org.latens.testing.Tab;

/** The reports on labels in each browser, opened as files. Each browser starts once. */
class LabelsBrowsersTest {
  private static final List<String> CLASSES = List.of("sea", "sky", "sun");
  private static final String LINE = ".review tbody tr:nth-child(%d) ";
  private static final String SIDEWAYS =
      "document.documentElement.scrollWidth > document.documentElement.clientWidth";

  @TempDir static Path reports;

  /** The likeliest missing tag, which the run "ruledOut" no longer lists. */
  private static Cleaning.Tag missing;

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path profile;

  /** 120 rows in three clusters. Each tenth has the wrong class, one a rare one, and one none. */
  @BeforeAll
  static void writeReports() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("id,x,y,story,secret,tags"));
    for (int row = 0; row < 120; row++) {
      String tag =
          row == 1 ? "fog" : row == 2 ? "" : CLASSES.get((row + (row % 10 == 0 ? 1 : 0)) % 3);
      double x = (row % 3 == 1 ? 6 : 0) + random.nextGaussian();
      double y = (row % 3 == 2 ? 6 : 0) + random.nextGaussian();
      String story = "story no" + row + "end " + "and so on ".repeat(300).strip();
      lines.add("r%d,%s,%s,%s,hidden%d,%s".formatted(row, x, y, story, row, tag));
    }
    LabelFile input =
        DataFiles.readTagged(
            Files.write(reports.resolve("data.csv"), lines),
            ReadOptions.defaults().withExcluded(List.of("secret")),
            Monitor.SILENT);
    Cleaner cleaner = Cleaner.defaults().withLearner(Learner.named("ridge"));
    Cleaning first = cleaner.clean(input.data(), Samples.RUN);
    ResultFolder result = ResultFolder.of(first, input);
    Amend.withSettingsSpelt(result, name -> "--" + name).writeTo(reports.resolve("command"));
    Amend.withSettingsSpelt(result, name -> "`" + name + "`").writeTo(reports.resolve("package"));
    missing = first.missing().stream().filter(tag -> tag.row() != 2).findFirst().orElseThrow();
    String given = CLASSES.get((missing.row() + 1) % 3);
    for (String label : List.of(given, missing.label())) {
      Verdicts verdicts = Verdicts.builder().add(missing.id(), label, true).build();
      ResultFolder.of(cleaner.withVerdicts(verdicts).judge(first.evidence(), Samples.RUN), input)
          .writeTo(reports.resolve(label.equals(given) ? "ruledOut" : "confirmed"));
    }
    ResultFolder.of(Samples.study("songs")).writeTo(reports.resolve("study"));
    ResultFolder.of(StudyFilesTest.comparison()).writeTo(reports.resolve("networks"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void reportsLeadTheirReader(String name) throws Exception {
    try (Bidi browser = Bidi.start(name, profile)) {
      Tab tab = open(browser, "command");
      opensWithWhatToDo(tab);
      showsWholeRowsButNoExcludedColumn(tab);
      aNumberIsFoundByAllItsDigitsAndShownWithSeven(tab);
      saysWhatWasNotJudgedAndClaimsNothingForSuggestions(tab);
      aNewRowOpensAtItsStart(tab);
      keysWorkAfterAReload(tab);
      aTappedTagStaysWithItsButtons(tab.resize(375, 700));
      marksOnMissingTagsSurviveARerun(tab.resize(1200, 700));
      go(tab, "package");
      assertThat(tab.text("#next"))
          .contains("the result's corrected", "path as verified")
          .doesNotContain("--", "audit.csv");
      aStudyOpensWithItsWinners(tab);
      assertThat(browser.errors()).isEmpty();
    }
  }

  private static void opensWithWhatToDo(Tab tab) {
    List<String> before = tags(reports.resolve("data.csv"));
    List<String> after = tags(reports.resolve("command/corrected.csv"));
    long changed =
        IntStream.range(0, 120).filter(k -> k != 2 && !before.get(k).equals(after.get(k))).count();
    assertThat(tab.texts("h2")).startsWith("What to do next");
    assertThat(tab.texts("#next strong")).startsWith("Use corrected.csv.");
    assertThat(tab.text("#next"))
        .contains(changed + " rows given another class and 1 unlabelled row given a class")
        .contains("review in place of clean", "look the rows up", "--verified and the downloaded");
    tab.tap("#next li:first-child button");
    assertThat(tab.text(".position")).endsWith(" of " + (2 * changed + 1));
  }

  private static void showsWholeRowsButNoExcludedColumn(Tab tab) throws IOException {
    show(tab, "Least probable first").tap("#review input").type("NO77END");
    assertThat(tab.texts(".review td:first-child")).containsExactly("r77");
    assertThat(tab.texts(".card dt")).containsExactly("story", "x", "y");
    assertThat(tab.texts(".card mark")).containsExactly("no77end");
    assertThat(tab.texts("[aria-pressed=true]")).as("typing an N there marks nothing").isEmpty();
    assertThat(Files.readString(reports.resolve("command/report.html"))).doesNotContain("hidden7");
  }

  private static void aNumberIsFoundByAllItsDigitsAndShownWithSeven(Tab tab) {
    String y = TextRecord.readAll(reports.resolve("data.csv"), List.of("y")).get(41).get("y");
    show(tab, "Least probable first").tap("#review input").type(y);
    assertThat(tab.texts(".review td:first-child")).containsExactly("r41");
    assertThat(new BigDecimal(tab.texts(".card dd").get(2)))
        .isEqualByComparingTo(new BigDecimal(y).round(new MathContext(7)));
  }

  private static void saysWhatWasNotJudgedAndClaimsNothingForSuggestions(Tab tab) {
    assertThat(tab.drawn().text(".rate.unjudged")).startsWith("fog1could not be judged");
    tab.tap("#rates .note button");
    assertThat(tab.texts(".review td")).startsWith("r1", "fog", "not judged");
    assertThat(show(tab, "Suggested rows").text("#review")).contains("random rows do as well");
    assertThat(tab.text("main")).doesNotContain("teach the most");
  }

  private static void aNewRowOpensAtItsStart(Tab tab) {
    tab.tap("#next li:last-child button");
    String side = "document.querySelector('.beside').scrollTop";
    assertThat(tab.value("(%s = 200, %s)".formatted(side, side))).isEqualTo("200");
    assertThat(tab.type(DOWN).value(side)).isEqualTo("0");
  }

  private static void keysWorkAfterAReload(Tab tab) {
    String id = tab.text("[aria-current] td:first-child");
    tab.reload().drawn().type("n");
    assertThat(tab.texts(".marked td:first-child")).containsExactly(id);
    tab.type("u", DOWN);
    assertThat(tab.text("[aria-current] td:first-child")).isNotEqualTo(id);

    tab.tap("h1").type("y");
    assertThat(tab.texts(".marked")).as("the line is out of sight").isEmpty();
  }

  private static void aTappedTagStaysWithItsButtons(Tab tab) {
    tab.drawn().drag("touch", LINE.formatted(2) + "td", 0, 0);
    for (String target : List.of(LINE.formatted(5) + ".no", LINE.formatted(8) + "td")) {
      String middle =
          "(({y, height}) => y + height / 2)(document.querySelector('%s').getBoundingClientRect())";
      tab.drag("touch", target, 0, 0).drawn();
      assertThat(Double.parseDouble(tab.value(middle.formatted(target))))
          .as("it was tapped in the middle of the screen")
          .isCloseTo(350, within(3.0));
    }
    assertThat(tab.texts(LINE.formatted(5) + "[aria-pressed=true]")).containsExactly("no");
    assertThat(tab.texts(LINE.formatted(8) + ".card")).hasSize(1);
    assertThat(tab.value("document.querySelector('[aria-current]').offsetHeight < innerHeight"))
        .isEqualTo("true");
    assertThat(tab.value(SIDEWAYS)).isEqualTo("false");
    tab.drag("touch", LINE.formatted(5) + ".no", 0, 0);
  }

  private static void marksOnMissingTagsSurviveARerun(Tab tab) {
    String query = "no" + missing.row() + "end";
    show(tab.drawn(), "Missing tags").tap("#review input").type(query);
    tab.tap(LINE.formatted(1) + ".yes");
    assertThat(listedAsMissing("command")).contains(missing.id() + missing.label());
    assertThat(listedAsMissing("ruledOut")).doesNotContain(missing.id() + missing.label());
    // Firefox keeps a file's storage by its path, and a rerun replaces the file.
    for (String run : List.of("ruledOut", "confirmed")) {
      go(tab, run);
      show(tab, "Missing tags").tap("#review input").type(query);
      assertThat(tab.text(".marked td:nth-child(2)"))
          .as(run)
          .startsWith(missing.label() + "not given");
      assertThat(tab.texts(".marked [aria-pressed=true]")).containsExactly("yes");
    }
    tab.tap(".marked .yes");
  }

  private static void aStudyOpensWithItsWinners(Tab tab) {
    go(tab.resize(375, 700), "study");
    assertThat(tab.texts("h2")).startsWith("Who wins where");
    assertThat(tab.text("#winners > p")).startsWith("sharp has the best mean in ");
    assertThat(tab.texts("#winners td:nth-child(2) strong")).containsOnly("sharp");
    assertThat(tab.drawn().value(SIDEWAYS)).isEqualTo("false");
    go(tab, "networks");
    assertThat(tab.texts("#winners td:nth-child(2)")).containsExactly("exact", "exact");
  }

  private static Tab open(Bidi browser, String run) {
    return new Tab(browser, place(run).toUri(), 1200, 700);
  }

  private static void go(Tab tab, String run) {
    tab.value(
        "addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)");
    place(run);
    tab.reload().drawn();
  }

  /** Puts a run's report where the last one was. */
  private static Path place(String run) {
    try {
      byte[] page = Files.readAllBytes(reports.resolve(run).resolve("report.html"));
      return Files.write(reports.resolve("report.html"), page);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** Chooses a view, and empties the search. */
  private static Tab show(Tab tab, String view) {
    tab.value(
        """
        (() => { const menu = document.querySelector("#review select");
          document.querySelector("#review input").value = "";
          menu.value = "%s";
          menu.dispatchEvent(new Event("change")) })()"""
            .formatted(view));
    return tab;
  }

  private static List<String> tags(Path table) {
    return TextRecord.readAll(table, List.of("tags")).stream().map(row -> row.get("tags")).toList();
  }

  private static Set<String> listedAsMissing(String run) {
    return TextRecord.readAll(reports.resolve(run).resolve("missing.csv"), List.of()).stream()
        .map(line -> line.get("id") + line.get("label"))
        .collect(Collectors.toSet());
  }
}

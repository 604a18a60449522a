package org.latens.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.testing.Tab.ENTER;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.latens.core.internal.Json;
import org.latens.testing.Bidi;
import org.latens.testing.Tab;

/** What {@link BrowserTest} does in the app on rows with one class, in the browser that it has. */
final class AppScenes {
  private static final String ROW = "article h2";
  private static final String CHOSEN = "[aria-checked=true] .name";

  private final Path out;
  private final Path journal;
  private final Client client;
  private final Tab tab;

  private AppScenes(Bidi browser, ReviewApp app, Path out) {
    this.out = out;
    this.journal = out.resolve("journal.jsonl");
    this.client = new Client(app.address());
    this.tab = new Tab(browser, app.address(), 1200, 800);
  }

  static void playAll(Bidi browser, Path scratch) throws Exception {
    Path out = scratch.resolve("classes");
    String skipped;
    Tab old;
    try (ReviewApp app = Notes.serveClasses(out, 4)) {
      AppScenes scenes = new AppScenes(browser, app, out);
      scenes.nothingActsOnAnUnseenRow();
      scenes.aChoiceReplacesTheClassAndCanBeWithdrawn();
      scenes.ticksAndAFailedSaveStay();
      scenes.aLongRowLeavesTheAnswersInView();
      scenes.anUnlabelledRowHasASuggestion();
      scenes.theAuditEndsAndThePanelAgreesWithTheFiles();
      skipped = scenes.skipUnderAFilter();
      old = scenes.tab;
    }
    assertThat(old.await("#alert", "has stopped").text("#alert"))
        .contains("latens labels review", "new address");
    try (ReviewApp app = Notes.serveClasses(out, 4)) {
      new AppScenes(browser, app, out).aRestartHasKept(skipped);
    }
    try (ReviewApp app = Notes.serveClasses(scratch.resolve("twelve"), 12)) {
      new AppScenes(browser, app, scratch.resolve("twelve")).manyClassesHaveKeysOfTwoDigits();
    }
  }

  private void nothingActsOnAnUnseenRow() throws Exception {
    tab.doubleClick("#save");
    assertThat(client.settled()).containsEntry("checked", 1L);
    tab.value(
        """
        (window.quick = fetch, window.fetch = async (...request) =>
          (await new Promise(go => setTimeout(go, 60)), quick(...request)))""");
    tab.type(ENTER + "n" + ENTER + "s").value("(window.fetch = window.quick)");
    assertThat(client.settled()).containsEntry("checked", 2L);
    assertThat(tab.texts(CHOSEN)).hasSize(1);
    assertThat(tab.texts(".unsaved, #unskip")).isEmpty();
    readAtOnce();
    tab.type("u", "u");
    assertThat(tab.text("#progress")).contains("100 of 100 to go");
    assertThat(tab.text("#files")).contains("up to date");
  }

  private void aChoiceReplacesTheClassAndCanBeWithdrawn() throws Exception {
    find(14);
    assertThat(tab.texts(".tags .name")).containsExactly("k1", "k2", "k3", "k4");
    assertThat(tab.texts(".tags kbd")).containsExactly("1", "2", "3", "4");
    assertThat(tab.text(CHOSEN)).isEqualTo("k4");
    assertThat(tab.text(".kept .reason")).contains("the model gives it", "k3", "nearest rows");
    assertThat(tab.text("li:nth-child(3) .hint")).startsWith("suggested");
    assertThat(tab.type("1").text(CHOSEN)).isEqualTo("k1");
    assertThat(tab.tap(".tags li:nth-child(3) button").text(CHOSEN)).isEqualTo("k3");
    tab.type(ENTER);
    assertThat(lastVerdicts()).isEqualTo(Map.of("k3", "yes", "k4", "no"));
    assertThat(tab.text("#tally")).contains("found 1 wrong class.");

    tab.tap("#checked").tap(".tags li:nth-child(3) .withdraw");
    assertThat(lastVerdicts()).isEqualTo(Map.of("k3", "withdrawn"));
    assertThat(tab.texts(".withdraw")).hasSize(1);
    assertThat(tab.type("u").texts(".withdraw")).hasSize(2);
    tab.tap("#withdraw");
    assertThat(lastVerdicts()).isEqualTo(Map.of("k3", "withdrawn", "k4", "withdrawn"));
    assertThat(tab.text(CHOSEN)).isEqualTo("k4");
    assertThat(tab.text("#purpose")).contains("0 rows");
    assertThat(tab.text("#tally")).startsWith("0 rows checked");
  }

  private void ticksAndAFailedSaveStay() throws Exception {
    String row = tab.tap("#audit").text(ROW);
    String other = tab.text(CHOSEN).equals("k1") ? "2" : "1";
    tab.type(other);
    Path aside = Files.move(journal, out.resolveSibling("journal-aside"));
    Files.createDirectory(journal);
    assertThat(tab.type(ENTER).text("#alert")).contains(row + " was not saved", "journal.jsonl");
    Files.delete(journal);
    Files.move(aside, journal);

    find(1);
    assertThat(tab.reload().text("#alert")).contains(row + " was not saved");
    readAtOnce();
    assertThat(tab.tap("#audit").text(ROW + ", .unsaved, " + CHOSEN))
        .isEqualTo(row + "|not saved|k" + other);
    assertThat(tab.type(ENTER).text("#alert")).doesNotContain("not saved");
    assertThat(lastVerdicts()).containsEntry("k" + other, "yes");
    tab.type("u");
  }

  private void aLongRowLeavesTheAnswersInView() {
    find(1);
    String scrolled = "document.querySelector('.row-body').scrollTop";
    for (List<Integer> size : List.of(List.of(375, 667), List.of(1200, 800))) {
      tab.resize(size.get(0), size.get(1)).value(scrolled + " = 0");
      assertThat(Double.parseDouble(tab.type(" ").value(scrolled))).isGreaterThan(50);
      assertThat(tab.text(CHOSEN)).isEqualTo("k2");
      for (String part : List.of("#progress", ".tags li:last-child", "#save")) {
        assertThat(isInSight(part)).as(part + " at " + size).isTrue();
      }
    }
  }

  private void anUnlabelledRowHasASuggestion() throws Exception {
    int row = Integer.parseInt(tab.tap("#audit").tap("#unlabelled").text(ROW).substring(5));
    assertThat(tab.text("#purpose")).contains("10 rows");
    assertThat(tab.text("[aria-checked=true] .hint")).startsWith("suggested");
    tab.type(ENTER);
    assertThat(lastVerdicts()).isEqualTo(Map.of("k" + (row % 4 + 1), "yes"));
    assertThat(tab.text("#tally")).contains("0 wrong classes, and labelled 1 row");
  }

  private void theAuditEndsAndThePanelAgreesWithTheFiles() throws Exception {
    assertThat(tab.text("#meaning")).contains("ends at 100 rows", "10 points");
    for (int k = 0; k < 99; k++) {
      client.saveClass(client.next("audit"), "audit");
    }
    assertThat(tab.tap("#audit").text("#progress")).contains("1 of 100 to go");
    assertThat(tab.type(ENTER).text(".ending")).contains("audit is complete");
    assertThat(tab.tap("#more").type(ENTER).text("#progress")).startsWith("Audit complete");
    tab.type("r").await("#files", "up to date").await("aside[aria-busy=false]", "Quality");
    Map<?, ?> quality =
        (Map<?, ?>) Json.parseObject(Files.readString(out.resolve("summary.json"))).get("quality");
    double share = (Double) ((Map<?, ?>) quality.get("false_share")).get("estimate");
    assertThat(tab.text(".share strong")).isEqualTo(Math.round(100 * share) + "%");
    assertThat(tab.text("#progress")).endsWith(Math.round(100 * share) + "% false");
    assertThat(quality.get("checked_rows")).isEqualTo(101L);
    assertThat(tab.text("#tally")).startsWith("102 rows checked");
  }

  private String skipUnderAFilter() {
    String row = tab.type("l", Tab.DOWN, ENTER).text(ROW);
    assertThat(tab.type("s").text(ROW)).isNotEqualTo(row);
    return row;
  }

  private void aRestartHasKept(String skipped) {
    assertThat(tab.text(".queues [aria-pressed=true], option:checked")).isEqualTo("Doubtful|k1");
    assertThat(tab.text(ROW)).isNotEqualTo(skipped);
    assertThat(tab.text("#unskip")).isEqualTo("Bring back 1 skipped row");
    assertThat(tab.tap("#unskip").text(ROW)).isEqualTo(skipped);
  }

  private void manyClassesHaveKeysOfTwoDigits() throws Exception {
    find(2);
    assertThat(tab.type("12").text("[aria-checked=true] :is(kbd, .name)")).isEqualTo("12|k12");
    assertThat(tab.type("01").text(CHOSEN)).isEqualTo("k1");
    tab.type(ENTER);
    assertThat(lastVerdicts()).isEqualTo(Map.of("k1", "yes", "k3", "no"));
  }

  /** Saves the other scenes from waiting at each row. */
  private void readAtOnce() {
    tab.value("(Gate.glanceMilliseconds = 0)");
  }

  private void find(int row) {
    assertThat(tab.type("/ending" + row + ".", ENTER).text(ROW)).isEqualTo("Row c" + row);
  }

  private boolean isInSight(String selector) {
    return Boolean.parseBoolean(
        tab.value(
            """
            (node => { const { x, y, width, height } = node.getBoundingClientRect();
              return node.contains(document.elementFromPoint(x + width / 2, y + height - 2)) }
            )(document.querySelector(%s))"""
                .formatted(Json.compact(selector))));
  }

  @SuppressWarnings("unchecked")
  private Map<String, String> lastVerdicts() throws Exception {
    List<String> lines = Files.readAllLines(journal);
    return (Map<String, String>) Json.parseObject(lines.get(lines.size() - 1)).get("verdicts");
  }
}

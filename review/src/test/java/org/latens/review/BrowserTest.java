package org.latens.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.testing.Tab.DOWN;
import static org.latens.testing.Tab.ENTER;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.labels.Verdicts;
import org.latens.testing.Bidi;
import org.latens.testing.Tab;

/** The whole loop in each browser. Starting one is the costly part, so each is started once. */
class BrowserTest {
  private static final String ROW = "article h2";
  private static final String SIDEWAYS =
      "document.documentElement.scrollWidth > document.documentElement.clientWidth";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void reviewsInTheAppAndInTheReport(String name) throws Exception {
    Path out = scratch.resolve("out");
    try (Bidi browser = Bidi.start(name, scratch.resolve("profile"))) {
      Tab desk;
      try (ReviewApp app = Notes.serve(out)) {
        desk = new Tab(browser, app.address(), 1200, 800);
        byKeyboardAlone(desk, out);
        besideASecondTabOnAPhone(desk, new Tab(browser, app.address(), 375, 667), out);
        desk.toFront().type("r").await("#files", "up to date");
        assertThat(Files.readString(out.resolve("review.csv"))).contains("n5,town,0,no");
      }
      desk.type(ENTER);
      assertThat(desk.text("#alert"))
          .contains("The app has stopped", out.toString(), "was not saved");
      assertThat(desk.text("#saved")).isEmpty();
      inTheReport(browser, out);
      AppScenes.playAll(browser, scratch);
      assertThat(browser.errors()).isEmpty();
    }
  }

  private static void byKeyboardAlone(Tab tab, Path out) throws Exception {
    assertThat(tab.text(".queues [aria-pressed=true]")).isEqualTo("Audit");
    assertThat(tab.text(".share small")).startsWith("a guess");
    String first = tab.text(ROW);
    String second = tab.type("s").text(ROW);
    assertThat(second).isNotEqualTo(first);
    assertThat(tab.reload().text(ROW)).isEqualTo(second);
    assertThat(tab.type("u").text(ROW)).isEqualTo(first);
    assertThat(tab.type(ENTER).text("#saved")).isEqualToIgnoringCase("saved " + first);
    tab.await("#tally", "1 row checked")
        .await("#progress", "59 of 60 to go")
        .await("aside[aria-busy=false]", "Quality");
    assertThat(tab.text(ROW)).isEqualTo(second);
    assertThat(Notes.open(out).gold().ids()).hasSize(1);
    tab.type("u");
    assertThat(Notes.open(out).gold().ids()).isEmpty();
    assertThat(Notes.open(out).verdicts().isEmpty()).isTrue();

    tab.type("/", "ending5.", ENTER);
    assertThat(tab.text(ROW)).isEqualTo("Row n5");
    assertThat(tab.text("article .content"))
        .contains(Notes.MARKUP, "ending5.", "linkpage/5", "length105.25");
    assertThat(tab.text("mark")).isEqualTo("ending5.");
    tab.await(".similar", "peak trail");
    assertThat(tab.type("0").texts(".dropped .name")).containsExactly("hill", "town");
    assertThat(tab.type("m").texts(".kept .name")).contains("hill");
    tab.type("yn", "a", "<img", ENTER);
    assertThat(tab.reload().texts(".dropped .name, .added .name"))
        .containsExactly("town", Notes.LABELS.get(3));
    assertThat(tab.texts("img, b")).isEmpty();
    tab.type(ENTER);
    assertThat(Notes.open(out).verdicts().row("n5"))
        .containsAllEntriesOf(Map.of("hill", true, "town", false, Notes.LABELS.get(3), true));
    assertThat(tab.text(".ending")).contains("End of the list");

    tab.type("q", "q", "q", "l", DOWN, ENTER);
    assertThat(tab.text(".queues [aria-pressed=true]")).isEqualTo("Doubtful");
    assertThat(tab.texts(".tags .name")).contains("sea");
    tab.type("q", "q");
  }

  private static void besideASecondTabOnAPhone(Tab desk, Tab phone, Path out) throws Exception {
    phone.tap("#audit");
    String id = phone.text(ROW).substring("Row ".length());
    String label = phone.texts(".tags .name").get(0);
    assertThat(desk.text(ROW)).isEqualTo("Row " + id);
    assertThat(phone.value(SIDEWAYS)).isEqualTo("false");
    phone.tap(".tags button").tap("#save");
    assertThat(phone.text("#saved")).endsWith(id);
    assertThat(phone.value("document.querySelector('article').getBoundingClientRect().top > -1"))
        .isEqualTo("true");

    desk.toFront().type(ENTER);
    assertThat(desk.text("#alert")).contains("not saved", "another tab");
    assertThat(desk.texts(".dropped .name")).containsExactly(label);
    assertThat(Notes.open(out).verdicts().get(id, label)).contains(false);
    desk.type("1", ENTER);
    assertThat(Notes.open(out).verdicts().get(id, label)).contains(true);
    phone.toFront().tap("#undo");
    assertThat(phone.text("#alert")).contains("not saved");
    assertThat(Notes.open(out).verdicts().get(id, label)).contains(true);
  }

  /** Marks go from two tabs of the report, through its file, into the journal and back. */
  private void inTheReport(Bidi browser, Path out) throws Exception {
    Tab desk = new Tab(browser, out.resolve("report.html").toUri(), 1200, 800);
    Tab phone = new Tab(browser, out.resolve("report.html").toUri(), 375, 667);
    assertThat(phone.value(SIDEWAYS)).isEqualTo("false");
    phone.tap("#review input").type("ending10.").tap(".review tbody button.no");
    String label = phone.value("document.querySelector('.review td:nth-child(2)').firstChild.data");
    desk.toFront().await(".progress", "1 change not downloaded");
    desk.tap("#review input").type("ending5.", Tab.TAB, Tab.HOME, "u");
    assertThat(desk.texts("img, b")).isEmpty();

    desk.value("(download = async (name, file) => { page.dataset.file = await file.text() })");
    desk.tap("#review .primary").await("main[data-file]", "2 changes downloaded");
    ReviewFolder folder = Notes.open(out);
    Verdicts before = folder.verdicts();
    folder.add(Files.writeString(scratch.resolve("verified.csv"), desk.value("page.dataset.file")));
    assertThat(before.get("n5", "town")).isPresent();
    assertThat(folder.verdicts().get("n5", "town")).isEmpty();
    assertThat(folder.verdicts().get("n10", label)).contains(false);

    folder.write(Notes.result(folder));
    assertThat(desk.reload().text(".progress")).matches("\\d+ verdicts used");
  }
}

package org.latens.testing;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.latens.core.internal.Json;

/** One tab of a browser, used as a person would: by keys and taps. */
public final class Tab {
  public static final String ENTER = "\uE007";
  public static final String DOWN = "\uE015";
  public static final String LEFT = "\uE012";
  public static final String RIGHT = "\uE014";
  public static final String END = "\uE010";
  public static final String TAB = "\uE004";
  public static final String HOME = "\uE011";

  private final Bidi browser;
  private final String context;

  public Tab(Bidi browser, URI address, int width, int height) {
    this.browser = browser;
    this.context =
        String.valueOf(
            browser.send("browsingContext.create", Map.of("type", "tab")).get("context"));
    resize(width, height);
    browser.send(
        "browsingContext.navigate",
        Map.of("context", context, "url", address.toString(), "wait", "complete"));
    settle();
  }

  public Tab resize(int width, int height) {
    browser.send(
        "browsingContext.setViewport",
        Map.of("context", context, "viewport", Map.of("width", width, "height", height)));
    return settle();
  }

  public Tab reload() {
    browser.send("browsingContext.reload", Map.of("context", context, "wait", "complete"));
    return settle();
  }

  public Tab toFront() {
    browser.send("browsingContext.activate", Map.of("context", context));
    return this;
  }

  /** Types each text, and lets the page answer before the next. */
  public Tab type(String... texts) {
    for (String text : texts) {
      List<Map<String, String>> strokes = new ArrayList<>();
      text.codePoints()
          .mapToObj(Character::toString)
          .forEach(
              key -> {
                strokes.add(Map.of("type", "keyDown", "value", key));
                strokes.add(Map.of("type", "keyUp", "value", key));
              });
      perform(Map.of("type", "key", "id", "key", "actions", strokes));
    }
    return this;
  }

  /** Clicks the middle of an element, so that whatever covers it gets the click instead. */
  public Tab tap(String selector) {
    return drag("mouse", selector, 0, 0);
  }

  /** Two clicks on one spot, far enough apart for the page to answer the first. */
  public Tab doubleClick(String selector) {
    Map<String, ?> down = Map.of("type", "pointerDown", "button", 0);
    Map<String, ?> up = Map.of("type", "pointerUp", "button", 0);
    int[] spot = middle(selector);
    Map<String, ?> move = Map.of("type", "pointerMove", "x", spot[0], "y", spot[1]);
    Map<String, ?> pause = Map.of("type", "pause", "duration", 100);
    perform(
        Map.of(
            "type", "pointer", "id", "mouse", "actions", List.of(move, down, up, pause, down, up)));
    return this;
  }

  /**
   * Presses an element with the "mouse" or by "touch", and moves in three steps before letting go.
   */
  public Tab drag(String pointer, String selector, int right, int down) {
    int[] spot = middle(selector);
    int x = spot[0];
    int y = spot[1];
    List<Map<String, ?>> steps = new ArrayList<>();
    steps.add(Map.of("type", "pointerMove", "x", x, "y", y));
    steps.add(Map.of("type", "pointerDown", "button", 0));
    for (int third = 1; third <= 3 && (right != 0 || down != 0); third++) {
      steps.add(
          Map.of("type", "pointerMove", "x", x + right * third / 3, "y", y + down * third / 3));
      steps.add(Map.of("type", "pause", "duration", 50));
    }
    steps.add(Map.of("type", "pointerUp", "button", 0));
    Map<String, String> kind = Map.of("pointerType", pointer);
    perform(Map.of("type", "pointer", "id", pointer, "parameters", kind, "actions", steps));
    return this;
  }

  public List<String> texts(String selector) {
    String joined =
        value(
            "[...document.querySelectorAll(%s)].map(node => node.textContent + '\\0').join('')"
                .formatted(Json.compact(selector)));
    List<String> texts = List.of(joined.split("\0", -1));
    return texts.subList(0, texts.size() - 1);
  }

  public String text(String selector) {
    return String.join("|", texts(selector));
  }

  public Tab await(String selector, String part) {
    Patience.until(() -> text(selector).contains(part), () -> part + " in " + text("main"));
    return this;
  }

  /** The value of an expression, as text. */
  public String value(String expression) {
    Map<?, ?> outcome =
        browser.send(
            "script.evaluate",
            Map.of(
                "expression",
                "(async () => String(" + expression + "))()",
                "target",
                Map.of("context", context),
                "awaitPromise",
                true));
    if (outcome.get("result") instanceof Map<?, ?> result) {
      return String.valueOf(result.get("value"));
    }
    throw new AssertionError(expression + ": " + outcome);
  }

  /** Waits for the frames in which a page answers a change of size and then draws. */
  public Tab drawn() {
    value(
        "await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))))");
    return this;
  }

  private int[] middle(String selector) {
    String[] middle =
        value(
                """
                (() => { const node = document.querySelector(%s);
                  node.scrollIntoView({block: "center"});
                  const { x, y, width, height } = node.getBoundingClientRect();
                  return [x + width / 2, y + height / 2].map(Math.round) })()"""
                    .formatted(Json.compact(selector)))
            .split(",", -1);
    return new int[] {Integer.parseInt(middle[0]), Integer.parseInt(middle[1])};
  }

  private void perform(Map<String, ?> source) {
    browser.send("input.performActions", Map.of("context", context, "actions", List.of(source)));
    settle();
  }

  private Tab settle() {
    Patience.until(() -> texts("main[aria-busy=true]").isEmpty(), () -> text("main"));
    return this;
  }
}

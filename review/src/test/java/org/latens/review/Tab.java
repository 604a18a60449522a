package org.latens.review;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.latens.core.internal.Json;

/** One tab of a browser, used as a person would: by keys and taps. */
final class Tab {
  static final String ENTER = "\uE007";
  static final String DOWN = "\uE015";
  static final String TAB = "\uE004";
  static final String HOME = "\uE011";

  private final Bidi browser;
  private final String context;

  Tab(Bidi browser, URI address, int width, int height) {
    this.browser = browser;
    this.context =
        (String) browser.send("browsingContext.create", Map.of("type", "tab")).get("context");
    browser.send(
        "browsingContext.setViewport",
        Map.of("context", context, "viewport", Map.of("width", width, "height", height)));
    browser.send(
        "browsingContext.navigate",
        Map.of("context", context, "url", address.toString(), "wait", "complete"));
    settle();
  }

  Tab reload() {
    browser.send("browsingContext.reload", Map.of("context", context, "wait", "complete"));
    return settle();
  }

  Tab toFront() {
    browser.send("browsingContext.activate", Map.of("context", context));
    return this;
  }

  /** Types each text, and lets the page answer before the next. */
  Tab type(String... texts) {
    for (String text : texts) {
      List<Map<String, String>> strokes = new ArrayList<>();
      text.codePoints()
          .mapToObj(Character::toString)
          .forEach(
              key -> {
                strokes.add(Map.of("type", "keyDown", "value", key));
                strokes.add(Map.of("type", "keyUp", "value", key));
              });
      perform("key", strokes);
    }
    return this;
  }

  /** Clicks the middle of an element, so that whatever covers it gets the click instead. */
  Tab tap(String selector) {
    String[] middle =
        value(
                """
                (() => { const node = document.querySelector(%s);
                  node.scrollIntoView({block: "center"});
                  const { x, y, width, height } = node.getBoundingClientRect();
                  return [x + width / 2, y + height / 2].map(Math.round) })()"""
                    .formatted(Json.compact(selector)))
            .split(",", -1);
    int x = Integer.parseInt(middle[0]);
    int y = Integer.parseInt(middle[1]);
    perform(
        "pointer",
        List.of(
            Map.of("type", "pointerMove", "x", x, "y", y),
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerUp", "button", 0)));
    return this;
  }

  List<String> texts(String selector) {
    String joined =
        value(
            "[...document.querySelectorAll(%s)].map(node => node.textContent + '\\0').join('')"
                .formatted(Json.compact(selector)));
    List<String> texts = List.of(joined.split("\0", -1));
    return texts.subList(0, texts.size() - 1);
  }

  String text(String selector) {
    return String.join("|", texts(selector));
  }

  Tab await(String selector, String part) {
    Patience.until(() -> text(selector).contains(part), () -> part + " in " + text("main"));
    return this;
  }

  /** The value of an expression, as text. */
  String value(String expression) {
    Map<?, ?> outcome =
        browser.send(
            "script.evaluate",
            Map.of(
                "expression",
                "String(" + expression + ")",
                "target",
                Map.of("context", context),
                "awaitPromise",
                true));
    if (outcome.get("result") instanceof Map<?, ?> result) {
      return (String) result.get("value");
    }
    throw new AssertionError(expression + ": " + outcome);
  }

  private void perform(String device, List<? extends Map<String, ?>> actions) {
    Map<String, Object> source = Map.of("type", device, "id", device, "actions", actions);
    browser.send("input.performActions", Map.of("context", context, "actions", List.of(source)));
    settle();
  }

  private Tab settle() {
    Patience.until(() -> texts("main[aria-busy=true]").isEmpty(), () -> text("main"));
    return this;
  }
}

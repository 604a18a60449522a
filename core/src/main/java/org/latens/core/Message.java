package org.latens.core;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text for the user, which holds the settings that it names apart from its words, so that each
 * front end can spell them its own way. {@link #toString} puts them in backticks: `topLabels` is
 * what {@code withTopLabels} sets.
 */
public final class Message implements Serializable {
  private static final long serialVersionUID = 1;

  /** In a template: a setting, or the place of an argument. */
  private static final Pattern SLOT = Pattern.compile("`(\\w+)`|%[-+,.\\d]*[a-zA-Z%]");

  /** Words and settings by turns, with words, perhaps empty, at both ends. */
  private final String[] parts;

  private Message(List<String> parts) {
    this.parts = parts.toArray(String[]::new);
  }

  /**
   * Fills a template as {@link String#format} does in the root locale, with the arguments in order.
   * A name in backticks in the template is a setting. An argument is never searched: it is text,
   * unless it is itself a message, which keeps its settings. So users' text belongs in arguments.
   */
  public static Message of(String template, @Nullable Object... arguments) {
    List<String> parts = new ArrayList<>(List.of(""));
    Matcher slot = SLOT.matcher(template);
    int end = 0;
    int used = 0;
    for (; slot.find(); end = slot.end()) {
      append(parts, template.substring(end, slot.start()));
      if (slot.group(1) != null) {
        append(parts, "", slot.group(1), "");
      } else if (slot.group().equals("%%")) {
        append(parts, "%");
      } else if (used++ < arguments.length) {
        Object argument = arguments[used - 1];
        if (argument instanceof Message inner) {
          append(parts, inner.parts);
        } else {
          append(parts, String.format(Locale.ROOT, slot.group(), argument));
        }
      }
    }
    if (used != arguments.length) {
      throw new IllegalArgumentException(
          "\"" + template + "\" takes " + used + " arguments, not " + arguments.length);
    }
    append(parts, template.substring(end));
    return new Message(parts);
  }

  /** Text that names no setting, whatever it looks like. */
  public static Message plain(String text) {
    return new Message(List.of(text));
  }

  /** One setting and no words, for a name that is not known where the template is written. */
  public static Message setting(String name) {
    return new Message(List.of("", name, ""));
  }

  /** What a failure says, with its settings if it is an {@link InputException}. */
  public static Message from(Throwable failure) {
    return failure instanceof InputException input
        ? input.message()
        : plain(String.valueOf(failure.getMessage()));
  }

  /** The settings in the order in which they are named, by their names in the library. */
  public List<String> settings() {
    List<String> settings = new ArrayList<>();
    for (int i = 1; i < parts.length; i += 2) {
      settings.add(parts[i]);
    }
    return List.copyOf(settings);
  }

  /** The same with a piece of its words, such as a path, replaced wherever it stands. */
  public Message replace(String words, String replacement) {
    List<String> replaced = new ArrayList<>(List.of(parts));
    for (int i = 0; i < parts.length; i += 2) {
      replaced.set(i, parts[i].replace(words, replacement));
    }
    return new Message(replaced);
  }

  /** The text, with each setting as {@code spelling} gives it. */
  public String spelt(UnaryOperator<String> spelling) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      text.append(i % 2 == 0 ? parts[i] : spelling.apply(parts[i]));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return spelt(setting -> '`' + setting + '`');
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Message message && Arrays.equals(parts, message.parts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(parts);
  }

  /** Joins the first of {@code more}, which is words, to the last words of {@code parts}. */
  private static void append(List<String> parts, String... more) {
    int last = parts.size() - 1;
    parts.set(last, parts.get(last) + more[0]);
    parts.addAll(List.of(more).subList(1, more.length));
  }
}

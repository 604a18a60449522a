package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.SONGS;
import static org.latens.cli.Invocation.SURVEY;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.latens.cli.OptionReference.Entry;
import org.latens.core.internal.Choices;
import org.latens.options.internal.Flags;
import org.latens.options.internal.OnSpark;
import org.latens.options.internal.Parsers;
import org.latens.testing.Fixtures;

class OptionReferenceTest {
  private static final Pattern BOUNDS = Pattern.compile("(\\d[\\d.]*) (?:to ([\\d.]+)|or more)");

  @TempDir Path folder;

  @Test
  void thePageIsCurrent() throws IOException {
    Path page = Fixtures.root().resolve("docs/options.md");
    if (System.getProperty("regenerate") != null) {
      Files.writeString(page, OptionReference.page());
    }
    assertThat(page)
        .as("the page's first lines say how to regenerate it")
        .hasContent(OptionReference.page());
  }

  @ParameterizedTest
  @MethodSource("org.latens.cli.OptionReference#entries")
  void theDescriptionGivesTheRangeAndTheDefault(Entry entry) {
    assertThat(entry.range()).as("%s must end in (RANGE; default: VALUE).", entry).isNotNull();
    Class<?> type = entry.option().auxiliaryTypes()[0];
    if (type.isEnum()) {
      assertThat(entry.range().split(", | or "))
          .as("%s", entry)
          .containsExactlyInAnyOrderElementsOf(Choices.names(type));
    }
    Object initial = entry.option().getValue();
    if (initial instanceof Number number && entry.fallback().matches("[\\d.]+|none")) {
      assertThat(Double.parseDouble(entry.fallback()))
          .as("%s", entry)
          .isEqualTo(number.doubleValue());
    }
  }

  static Stream<Entry> bounded() {
    return OptionReference.entries().stream()
        .filter(entry -> BOUNDS.matcher(String.valueOf(entry.range())).matches())
        .filter(entry -> Parsers.onSpark(entry.option()).filter(OnSpark::only).isEmpty());
  }

  @ParameterizedTest
  @MethodSource("bounded")
  void aValueOutsideTheRangeIsRefusedWithTheBound(Entry entry) {
    Matcher bounds = BOUNDS.matcher(entry.range());
    assertThat(bounds.matches()).isTrue();
    run(entry, (long) Double.parseDouble(bounds.group(1)) - 1).isRefused(bounds.group(1));
    if (bounds.group(2) != null) {
      run(entry, (long) Double.parseDouble(bounds.group(2)) + 1).isRefused(bounds.group(2));
    }
  }

  @Test
  void everySettingThatAMessageNamesHasAFlag() throws IOException {
    Set<String> flags = new TreeSet<>();
    Pattern setting = Pattern.compile("(?<=`)[a-z][A-Za-z]*(?=`)");
    for (String module : List.of("io", "network", "labels", "export", "review", "options", "cli")) {
      try (Stream<Path> files = Files.walk(Fixtures.root().resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          setting
              .matcher(Files.readString(file))
              .results()
              .map(MatchResult::group)
              .map(Flags::of)
              .forEach(flags::add);
        }
      }
    }
    assertThat(flags).contains("--top-labels");
    OptionReference.entries()
        .forEach(entry -> List.of(entry.option().names()).forEach(flags::remove));
    assertThat(flags).as("flags that no command has; see Flags").isEmpty();
  }

  private Invocation run(Entry entry, long value) {
    String command = OptionReference.name(entry.command());
    List<Object> words = new ArrayList<>(List.of(command.split(" ")));
    entry
        .command()
        .positionalParameters()
        .forEach(unused -> words.add(command.startsWith("labels") ? SONGS : SURVEY));
    words.addAll(
        List.of("--out", folder.resolve("out.csv"), entry.option().names()[0] + "=" + value));
    if (command.equals("labels compare") && !entry.toString().endsWith("--methods")) {
      words.add("--methods=ridge");
    }
    if (command.equals("network differ")) {
      words.add("--by=id");
    }
    return latens(words.toArray());
  }
}

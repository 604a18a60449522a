package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Json;

class HostedTest {
  @TempDir Path folder;

  @Test
  void theLevelDecidesWhatIsAWarning() throws IOException {
    List<String> events = fit(0);
    assertThat(events)
        .anyMatch(event -> event.matches("message: data: .*\"id\".*`keep`.*\n"))
        .anyMatch(event -> event.matches("message: data: read 200 .*\n"))
        .contains("message: 7 notices on column types are in the result's summary.\n")
        .anyMatch(event -> event.startsWith("output: "))
        .noneMatch(event -> event.contains(folder.toString()));
    assertThat(events)
        .filteredOn(event -> event.startsWith("warning: "))
        .singleElement()
        .asString()
        .startsWith("warning: Kept as isolated")
        .endsWith("\"5\" `kept` --keep\".");
    assertThat(folder.resolve("out/summary.json")).content().contains("`keep`", "`kept` --keep");
  }

  @Test
  void errorsNameArgumentsAndLeaveUsersTextAlone() throws IOException {
    assertThat(fit(2, "--min-probability=2")).last().asString().contains("`min_probability`");
    assertThat(fit(2, "--exclude=é --odd `kept`"))
        .last()
        .asString()
        .contains("`exclude`", "\"é --odd `kept`\"");
  }

  @Test
  void theParsersErrorsDoTheSame() throws IOException {
    assertThat(fit(2, "--no-such=1")).last().asString().contains("`no_such`").doesNotContain("--");
    assertThat(fit(2, "--exclud=a")).last().asString().contains("did you mean `exclude`");
    assertThat(fit(2, "--min-probability='--min-probability' --seed"))
        .last()
        .asString()
        .startsWith("error: Invalid value for option `min_probability`: ")
        .contains("'--min-probability' --seed");
    assertThat(fit(2, "--seed=1", "--seed=2")).last().asString().contains("`seed`", "only once");
    assertThat(fit(2, "--seed")).last().asString().contains("`seed`").doesNotContain("--");
  }

  private List<String> fit(int code, String... options) throws IOException {
    Path data = NoticesTest.table(folder.resolve("data"));
    List<String> arguments =
        new ArrayList<>(List.of("network", "fit", "" + data, "--out=" + folder.resolve("out")));
    arguments.addAll(List.of(options));
    Path request =
        Files.writeString(folder.resolve("request"), Json.compact(Map.of("arguments", arguments)));
    StringWriter lines = new StringWriter();
    assertThat(Hosted.run(new PrintWriter(lines), request, new HashMap<>())).isEqualTo(code);
    List<String> events = new ArrayList<>();
    for (String line : lines.toString().lines().toList()) {
      var event = Json.parseObject(line);
      events.add(event.get("kind") + ": " + event.get("text"));
    }
    return events;
  }
}

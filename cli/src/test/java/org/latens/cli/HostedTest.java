package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Json;

class HostedTest {
  @TempDir Path folder;

  @Test
  void aNoticeThatNamesAFlagIsAWarningThatNamesTheArgument() throws IOException {
    assertThat(fit(0))
        .startsWith("start: ")
        .anyMatch(event -> event.matches("warning: data: .*\"id\".*`keep`.*"))
        .anyMatch(event -> event.matches("(?s)message: data: read 30 .*"))
        .anyMatch(event -> event.startsWith("output: "))
        .noneMatch(event -> event.contains(folder.toString()));
    assertThat(folder.resolve("out/summary.json")).content().contains("`keep`");
  }

  @Test
  void errorsNameArgumentsAndLeaveUsersTextAlone() throws IOException {
    assertThat(fit(2, "--min-probability=2")).last().asString().contains("`min_probability`");
    assertThat(fit(2, "--no-such=1")).last().asString().contains("`no_such`").doesNotContain("--");
    assertThat(fit(2, "--exclude=é --odd")).last().asString().contains("`exclude`", "\"é --odd\"");
  }

  private List<String> fit(int code, String... options) throws IOException {
    StringBuilder rows = new StringBuilder("id,a,b\n");
    for (int row = 1; row <= 30; row++) {
      rows.append(row + "," + Math.sin(row) + "," + Math.cos(3.0 * row) + "\n");
    }
    Path data = Files.writeString(folder.resolve("data"), rows);
    List<String> arguments =
        new ArrayList<>(List.of("network", "fit", "" + data, "--out=" + folder.resolve("out")));
    arguments.addAll(List.of(options));
    Path request =
        Files.writeString(folder.resolve("request"), Json.compact(Map.of("arguments", arguments)));
    StringWriter lines = new StringWriter();
    assertThat(Hosted.run(new PrintWriter(lines), request)).isEqualTo(code);
    List<String> events = new ArrayList<>();
    for (String line : lines.toString().lines().toList()) {
      var event = Json.parseObject(line);
      events.add(event.get("kind") + ": " + event.get("text"));
    }
    return events;
  }
}

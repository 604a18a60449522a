package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.latens.testing.Fixtures;

/** One run of the command line, in this JVM. */
record Invocation(int code, String out, String err) {
  static final Path SONGS = Fixtures.root().resolve("examples/songs.csv");
  static final Path SURVEY = Fixtures.root().resolve("examples/survey.csv");

  static Invocation latens(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int code = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Invocation(code, out.toString(), err.toString());
  }

  Invocation succeeds() {
    assertThat(code).as(err).isZero();
    return this;
  }

  /** Bad input: exit code 2, a message with these words, and no stack trace. */
  void isRefused(String... words) {
    assertThat(code).as(err).isEqualTo(2);
    assertThat(err).contains(words).doesNotContain("\tat ", "Exception");
  }
}

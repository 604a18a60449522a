package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.latens.core.Notice;

class ProgressTest {
  private final StringWriter shown = new StringWriter();
  private long now;

  private Progress quarterDoneAfterTenSeconds(Progress.Style style) {
    Progress progress = new Progress(new PrintWriter(shown), style, () -> now);
    progress.progress("Training", 0, 4);
    now = 10_000;
    progress.progress("Training", 1, 4);
    progress.notice(Notice.choice("column %s", "\u001b[2J"));
    return progress;
  }

  @Test
  void aPipeGetsPlainLines() {
    quarterDoneAfterTenSeconds(Progress.Style.LINES);
    assertThat(shown.toString().lines())
        .containsExactly("Training: 25%, about 0:30 left", "column ?[2J");
  }

  @Test
  void aTerminalGetsABar() {
    quarterDoneAfterTenSeconds(Progress.Style.BAR);
    assertThat(shown.toString()).startsWith("\rTraining: [#####...............] 25%, about 0:30");
  }

  @Test
  void aRoutineNoticeWaitsOnlyUntilTheJobProvesLong() {
    Progress progress = new Progress(new PrintWriter(shown), Progress.Style.LINES, () -> now);
    progress.notice(Notice.routine("reading", "read 3 rows"));
    now = 4_000;
    progress.progress("Training", 1, 4);
    assertThat(shown.toString()).isEmpty();
    now = 6_000;
    progress.progress("Training", 2, 4);
    assertThat(shown.toString()).startsWith("read 3 rows");
  }

  @Test
  void quietShowsNothingButKeepsTheNotices() {
    assertThat(quarterDoneAfterTenSeconds(Progress.Style.QUIET).notices()).hasSize(1);
    assertThat(shown.toString()).isEmpty();
  }
}

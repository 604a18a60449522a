package org.latens.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.options.internal.NoticeLog;

/** Shows notices and progress on standard error, and keeps the notices for summary.json. */
final class Progress implements Monitor {
  /** A bar that redraws itself, an occasional plain line, or nothing. */
  enum Style {
    BAR,
    LINES,
    QUIET
  }

  private static final long BAR_INTERVAL_MILLIS = 100;
  private static final long LINE_INTERVAL_MILLIS = 5000;
  private static final long LONG_JOB_MILLIS = 5000;
  private static final int BAR_WIDTH = 20;

  private record Start(long millis, long done) {}

  private final PrintWriter err;
  private final Style style;
  private final LongSupplier clock;
  private final NoticeLog log = new NoticeLog(this::show);
  private final long started;
  private final Map<String, Start> starts = new HashMap<>();
  private long lastShown;
  private int widthDrawn;

  Progress(PrintWriter err, Style style, LongSupplier clockMillis) {
    this.err = err;
    this.style = style;
    this.clock = clockMillis;
    this.started = clockMillis.getAsLong();
    this.lastShown = started;
  }

  /** In the style that suits the console. */
  static Progress on(PrintWriter err, boolean quiet) {
    Style shown = Console.of(err).redraws() ? Style.BAR : Style.LINES;
    return new Progress(err, quiet ? Style.QUIET : shown, () -> System.nanoTime() / 1_000_000);
  }

  @Override
  public synchronized void notice(Notice notice) {
    log.add(notice);
  }

  @Override
  public synchronized void progress(String stage, long done, long total) {
    long now = clock.getAsLong();
    if (now - started >= LONG_JOB_MILLIS) {
      log.showBrief();
    }
    if (done >= total && total > 0) {
      starts.remove(stage);
      clear();
      return;
    }
    Start start =
        starts.compute(
            stage, (key, old) -> old == null || done < old.done() ? new Start(now, done) : old);
    long interval = style == Style.BAR ? BAR_INTERVAL_MILLIS : LINE_INTERVAL_MILLIS;
    if (style == Style.QUIET || now - lastShown < interval) {
      return;
    }
    lastShown = now;
    String line = printable(stage) + ": " + (total > 0 ? amount(start, now, done, total) : done);
    if (style == Style.BAR) {
      err.print("\r" + line + " ".repeat(Math.max(0, widthDrawn - line.length())));
      widthDrawn = line.length();
    } else {
      err.println(line);
    }
    err.flush();
  }

  synchronized List<Notice> notices() {
    return log.heard();
  }

  /** Shows the routine notices, folded if {@code folder} has a summary that holds them. */
  synchronized void finish(@Nullable Path folder) {
    if (folder == null) {
      log.showAll();
    } else {
      log.showFolded(Console.of(err).placeOfNotices(folder));
    }
    clear();
  }

  private void show(Notice notice) {
    if (style != Style.QUIET) {
      clear();
      Console.of(err).show(notice);
    }
  }

  /** Removes the bar, so that the next output starts on a clean line. */
  private void clear() {
    if (widthDrawn > 0) {
      err.print("\r" + " ".repeat(widthDrawn) + "\r");
      err.flush();
      widthDrawn = 0;
    }
  }

  /** Names come from users' files, whose control characters must not drive the terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?");
  }

  private String amount(Start start, long now, long done, long total) {
    int filled = (int) (BAR_WIDTH * Math.max(0, done) / total);
    String bar = "[" + "#".repeat(filled) + ".".repeat(BAR_WIDTH - filled) + "] ";
    String amount = (style == Style.BAR ? bar : "") + 100 * done / total + "%";
    if (done == start.done()) {
      return amount;
    }
    long left = Math.round((now - start.millis()) / 1e3 * (total - done) / (done - start.done()));
    return String.format(Locale.ROOT, "%s, about %d:%02d left", amount, left / 60, left % 60);
  }
}

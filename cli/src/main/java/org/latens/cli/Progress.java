package org.latens.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.latens.core.Monitor;
import org.latens.options.internal.Flags;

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
  private static final int BAR_WIDTH = 20;

  private record Start(long millis, long done) {}

  private final PrintWriter err;
  private final Style style;
  private final LongSupplier clock;
  private final Set<String> notices = new LinkedHashSet<>();
  private final Map<String, Start> starts = new HashMap<>();
  private long lastShown;
  private int widthDrawn;

  Progress(PrintWriter err, Style style, LongSupplier clockMillis) {
    this.err = err;
    this.style = style;
    this.clock = clockMillis;
    this.lastShown = clockMillis.getAsLong();
  }

  @Override
  public synchronized void notice(String message) {
    if (notices.add(message) && style != Style.QUIET) {
      clear();
      err.println(printable(Flags.spell(message)));
      err.flush();
    }
  }

  @Override
  public synchronized void progress(String stage, long done, long total) {
    if (done >= total && total > 0) {
      starts.remove(stage);
      clear();
      return;
    }
    long now = clock.getAsLong();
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

  synchronized List<String> notices() {
    return new ArrayList<>(notices);
  }

  /** Removes the bar, so that the next output starts on a clean line. */
  synchronized void clear() {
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

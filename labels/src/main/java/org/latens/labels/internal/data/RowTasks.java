package org.latens.labels.internal.data;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;

/** Work on each row by itself, shared among a run's threads. */
public final class RowTasks {
  private static final int ROWS_AT_ONCE = 256;

  private RowTasks() {}

  public static void forEach(int rows, Run run, IntConsumer action) {
    Parallel.forEach(
        run.threads(),
        (rows + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE,
        task ->
            IntStream.range(task * ROWS_AT_ONCE, Math.min(rows, (task + 1) * ROWS_AT_ONCE))
                .forEach(action));
  }
}

package org.latens.io.internal.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Rows;

class ReadAheadTest {
  private static final int ROWS = 200_000;

  @Test
  void everyRowBeforeAFailureArrivesInOrder() {
    Rows damaged =
        action -> {
          numbered(ROWS).visit(action);
          throw new IOException("cut short");
        };
    List<String> seen = new ArrayList<>();
    assertThatThrownBy(() -> ReadAhead.of(damaged).visit(row -> seen.add(row.text(0))))
        .hasMessage("cut short");
    assertThat(seen).isEqualTo(IntStream.range(0, ROWS).mapToObj(row -> "row " + row).toList());
  }

  @Test
  void theReaderStopsWhenNoMoreRowsAreWanted() throws Exception {
    CountDownLatch closed = new CountDownLatch(1);
    Rows endless =
        action -> {
          try {
            numbered(Long.MAX_VALUE).visit(action);
          } finally {
            closed.countDown();
          }
        };
    ReadAhead.of(endless).visit(row -> row.line < ROWS);
    assertThat(closed.await(1, TimeUnit.MINUTES)).isTrue();
  }

  private static Rows numbered(long count) {
    return action -> {
      Cells row = new Cells();
      for (long line = 0; line < count; line++) {
        row.clear(line);
        row.add("row " + line);
        if (!action.test(row)) {
          return;
        }
      }
    };
  }
}

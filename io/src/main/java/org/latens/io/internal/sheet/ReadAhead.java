package org.latens.io.internal.sheet;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Rows;

/**
 * Splits a file into cells on a thread of its own, while the caller converts the rows before them.
 * Rows arrive in the file's order, and so does a failure.
 */
final class ReadAhead {
  private static final int BATCHES = 6;
  private static final int BATCH_BYTES = 1 << 18;

  private static final class Batch {
    final List<Cells> rows = new ArrayList<>();
    int size;
    long bytes;
    boolean last;

    void add(Cells row) {
      if (size == rows.size()) {
        rows.add(new Cells());
      }
      rows.get(size++).set(row);
      bytes += row.bytes();
    }
  }

  private final BlockingQueue<Batch> full = new ArrayBlockingQueue<>(BATCHES);
  private final BlockingQueue<Batch> spent = new ArrayBlockingQueue<>(BATCHES);
  private Batch filling = new Batch();

  private ReadAhead() {
    for (int batch = 1; batch < BATCHES; batch++) {
      spent.add(new Batch());
    }
  }

  static Rows of(Rows rows) {
    return action -> new ReadAhead().visit(rows, action);
  }

  private void visit(Rows rows, Predicate<Cells> action) throws IOException {
    FutureTask<Boolean> reading = new FutureTask<>(() -> read(rows));
    Thread reader = new Thread(reading, "latens-reader");
    reader.setDaemon(true);
    reader.start();
    try {
      if (passOn(action)) {
        reading.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the reading was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    } finally {
      reading.cancel(true);
    }
  }

  /** False if the action wanted no more rows. */
  private boolean passOn(Predicate<Cells> action) throws InterruptedException {
    while (true) {
      Batch batch = full.take();
      for (int row = 0; row < batch.size; row++) {
        if (!action.test(batch.rows.get(row))) {
          return false;
        }
      }
      if (batch.last) {
        return true;
      }
      spent.add(batch);
    }
  }

  private boolean read(Rows rows) throws IOException {
    try {
      rows.visit(this::keep);
      return true;
    } finally {
      filling.last = true;
      full.add(filling);
    }
  }

  private boolean keep(Cells row) {
    filling.add(row);
    if (filling.bytes >= BATCH_BYTES) {
      try {
        Batch next = spent.take();
        full.add(filling);
        filling = next;
      } catch (InterruptedException e) {
        throw new CancellationException("the rows are no longer wanted");
      }
      filling.size = 0;
      filling.bytes = 0;
    }
    return true;
  }
}

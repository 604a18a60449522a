package org.latens.review;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A file of a folder, held against other threads and processes. A process that dies lets go. */
final class FolderLock implements AutoCloseable {
  /**
   * The system's locks belong to a whole process, and closing any channel to the file ends them.
   */
  private static final Map<Path, Semaphore> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private static final int MILLISECONDS_BETWEEN_TRIES = 5;

  private final Semaphore turn;
  private final FileChannel channel;

  private FolderLock(Semaphore turn, FileChannel channel) {
    this.turn = turn;
    this.channel = channel;
  }

  /** Waits for the file, making it and its folder if need be. */
  static FolderLock on(Path folder, String name) throws IOException {
    return acquire(folder, name, true).orElseThrow();
  }

  /** Empty if someone else has the file. */
  static Optional<FolderLock> ifFree(Path folder, String name) throws IOException {
    return acquire(folder, name, false);
  }

  FileChannel channel() {
    return channel;
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      turn.release();
    }
  }

  /**
   * We do not wait inside the system's lock. It knows no threads, so it reports a deadlock when one
   * thread holds the journal while another waits for a process that wants the journal.
   */
  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(MILLISECONDS_BETWEEN_TRIES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while waiting for another run");
    }
  }

  private static Optional<FolderLock> acquire(Path folder, String name, boolean waits)
      throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path file = folder.toRealPath().resolve(name);
    Semaphore turn = IN_THIS_PROCESS.computeIfAbsent(file, unused -> new Semaphore(1, true));
    if (waits) {
      turn.acquireUninterruptibly();
    } else if (!turn.tryAcquire()) {
      return Optional.empty();
    }
    FileChannel channel = null;
    boolean held = false;
    try {
      channel = FileChannel.open(file, CREATE, READ, WRITE);
      held = channel.tryLock() != null;
      while (waits && !held) {
        pause();
        held = channel.tryLock() != null;
      }
      return held ? Optional.of(new FolderLock(turn, channel)) : Optional.empty();
    } finally {
      if (!held) {
        try (FileChannel unused = channel) {
          // Closed before another thread can open the file.
        } finally {
          turn.release();
        }
      }
    }
  }
}

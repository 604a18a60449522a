package org.latens.review;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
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
      held = (waits ? channel.lock() : channel.tryLock()) != null;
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

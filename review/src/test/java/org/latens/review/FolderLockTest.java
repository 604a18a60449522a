package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderLockTest {
  private static final int MILLISECONDS_TO_START_WAITING = 300;

  /**
   * The app saves a row on one thread and waits for the sheets on another, while clean has the
   * sheets and waits for the journal. To the system that looks like a deadlock.
   */
  @Test
  void twoProcessesMayWaitForEachOtherOnDifferentThreads(@TempDir Path out) throws Exception {
    FutureTask<Boolean> looking =
        new FutureTask<>(
            () -> {
              try (FolderLock sheets = FolderLock.on(out, "sheets")) {
                return sheets.channel().isOpen();
              }
            });
    BufferedReader clean;
    try (FolderLock unused = FolderLock.on(out, "journal")) {
      clean =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  FolderLockTest.class.getName(),
                  out.toString())
              .start()
              .inputReader(UTF_8);
      assertThat(clean.readLine()).isEqualTo("has the sheets");
      new Thread(looking).start();
      Thread.sleep(MILLISECONDS_TO_START_WAITING);
      assertThat(looking).isNotDone();
    }
    assertThat(clean.readLine()).isEqualTo("has the journal");
    assertThat(looking.get()).isTrue();
  }

  public static void main(String[] arguments) throws IOException {
    try (FolderLock unusedSheets = FolderLock.on(Path.of(arguments[0]), "sheets")) {
      System.out.println("has the sheets");
      try (FolderLock unusedJournal = FolderLock.on(Path.of(arguments[0]), "journal")) {
        System.out.println("has the journal");
      }
    }
  }
}

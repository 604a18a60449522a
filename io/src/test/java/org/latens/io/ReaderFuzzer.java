package org.latens.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.io.internal.sheet.TextRecord;

/**
 * The target for io/fuzz. Whatever the bytes, each job reads them or throws InputException, and
 * what is read can be written. The first byte chooses the extension and the options.
 */
public final class ReaderFuzzer {
  static final List<String> EXTENSIONS = List.of("csv", "txt", "arff", "svm", "mat", "npy", "xml");

  private static final List<ReadOptions> OPTIONS =
      List.of(
          ReadOptions.defaults(),
          ReadOptions.defaults().withTransposed(true),
          ReadOptions.defaults().withTopLabels(1).withHeaderLine(0).withTagColumn("V2"));
  private static final FeatureSchema SCHEMA =
      FeatureSchema.of(List.of("f1", "f2"), List.of(), List.of());
  private static final Monitor QUIET = Monitor.SILENT;

  private interface Job {
    void run() throws IOException;
  }

  private ReaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    readEveryWay(Files.createDirectories(Path.of("scratch")), input);
  }

  /** Returns how many of the jobs accepted the input. */
  static int readEveryWay(Path folder, byte[] input) throws IOException {
    if (input.length == 0) {
      return 0;
    }
    int choice = input[0] & 0xff;
    String extension = EXTENSIONS.get(choice % EXTENSIONS.size());
    ReadOptions options = OPTIONS.get(choice / EXTENSIONS.size() % OPTIONS.size());
    Path file =
        Files.write(
            folder.resolve("input." + extension), Arrays.copyOfRange(input, 1, input.length));
    Path table = folder.resolve("table.csv");
    if (!Files.exists(table)) {
      Files.writeString(table, "id,oak,tree,plant,stone,x\n1,1,0,1,0,5\n2,0,1,1,0,7\n");
    }
    List<Job> jobs =
        List.of(
            () -> clean(file, options),
            () -> clean(table, options.withLabelFile(file)),
            () -> DataFiles.readTable(file, options, QUIET),
            () -> DataFiles.streamFeatures(file, SCHEMA, options, QUIET).forEach(batch -> {}),
            () ->
                DataFiles.readTruth(
                    file, DataFiles.readScores(table, OPTIONS.get(0), QUIET), options, QUIET),
            () -> DataFiles.readScores(file, options, QUIET),
            () -> TextRecord.readAll(file, List.of("id")));
    int accepted = 0;
    for (Job job : jobs) {
      try {
        job.run();
        accepted++;
      } catch (InputException refused) {
        // The one permitted way to fail.
      }
    }
    return accepted;
  }

  private static void clean(Path file, ReadOptions options) throws IOException {
    LabelFile read = DataFiles.readTagged(file, options, QUIET);
    read.writeCleaned(read.data().candidates(), OutputStream.nullOutputStream());
  }
}

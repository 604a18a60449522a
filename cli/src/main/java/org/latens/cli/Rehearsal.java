package org.latens.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.latens.core.internal.Json;

/** The usual commands on small made-up tables, for the sake of the classes that they load. */
final class Rehearsal {
  private static final int ROWS = 200;

  private Rehearsal() {}

  static void run(Path folder) throws IOException {
    Path table = Files.writeString(folder.resolve("table.csv"), table());
    Path model = folder.resolve("model.latens");
    run(
        folder,
        "network",
        "fit",
        table,
        "--exclude=tags",
        "--exclude=kind",
        "--out",
        folder.resolve("a"));
    run(folder, "network", "fit", table, "--exclude=tags", "--out", folder.resolve("b"));
    run(folder, "labels", "clean", table, "--epochs=1", "--out", folder.resolve("c"));
    run(folder, "labels", "train", table, "--epochs=1", "--out", model);
    run(folder, "labels", "predict", model, table, "--out", folder.resolve("d.csv"));
  }

  /** As the packages run a command, which loads what the command line does and a little more. */
  private static void run(Path folder, Object... arguments) throws IOException {
    Map<String, Object> request =
        Map.of("arguments", Arrays.stream(arguments).map(String::valueOf).toList());
    StringWriter events = new StringWriter();
    Path file = Files.writeString(folder.resolve("request"), Json.compact(request));
    if (Hosted.run(new PrintWriter(events), file, new HashMap<>()) != 0) {
      throw new IllegalStateException(events.toString());
    }
  }

  /** Ratings of two traits with a few gaps, a measurement, a category and tags. */
  private static String table() {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("id,a,b,c,d,e,f,g,h,size,kind,tags\n");
    for (int row = 0; row < ROWS; row++) {
      int[] traits = {random.nextInt(3), random.nextInt(3)};
      csv.append("row").append(row);
      for (int item = 0; item < 8; item++) {
        csv.append(',').append(row == item ? "" : 1 + traits[item / 4] + random.nextInt(3));
      }
      csv.append(
          String.format(
              Locale.ROOT,
              ",%.2f,kind%d,a%d;b%d\n",
              traits[0] + random.nextGaussian(),
              random.nextInt(3),
              traits[0],
              traits[1]));
    }
    return csv.toString();
  }
}

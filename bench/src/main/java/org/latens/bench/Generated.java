package org.latens.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.latens.core.InputException;
import org.latens.core.internal.AtomicFile;

/** The part of a page of the manual that a benchmark writes. */
public final class Generated {
  private static final String END = "<!-- end of tables -->";

  private Generated() {}

  public static void replaceTables(Path page, String benchmark, String tables) throws IOException {
    String mark = "<!-- tables: written by bench/run " + benchmark + " -->";
    String text = Files.readString(page);
    int start = text.indexOf(mark);
    int end = text.indexOf(END);
    if (start < 0 || end < start) {
      throw new InputException(page + " must have the line " + mark + " and later " + END);
    }
    String updated = text.substring(0, start) + mark + "\n\n" + tables + "\n" + text.substring(end);
    AtomicFile.write(page, out -> out.write(updated.getBytes(StandardCharsets.UTF_8)));
  }
}

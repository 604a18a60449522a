package org.latens.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.spark.Frames;
import org.latens.testing.Fixtures;
import org.latens.testing.Surface;

class ReleasedSurfaceTest {
  @Test
  void everyReleasedCommandOptionFileColumnAndEntryIsStillThere(@TempDir Path out)
      throws IOException {
    Frames.localSession(2);
    Path songs = Fixtures.root().resolve("examples/songs.csv");
    Path model = out.resolve("clean/model.latens");
    Surface surface = new Surface(ReleasedSurfaceTest::submit);
    surface.run("labels clean %s --method ridge --set lambda=1 --out %s", songs, model.getParent());
    surface.run("labels predict %s %s --out %s", model, songs, out.resolve("scores"));
    surface.run("labels predict %s %s --top 2 --out %s", model, songs, out.resolve("top"));
    surface.run("labels predict %s %s --sets --out %s", model, songs, out.resolve("sets"));
    surface.run("network fit %s --out %s", songs.resolveSibling("survey.csv"), out.resolve("fit"));
    surface.addFiles(out);
    surface.assertKeeps("spark.txt");
  }

  private static String submit(List<String> words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Submit.run(
            new PrintWriter(out, true), new PrintWriter(err, true), words.toArray(String[]::new));
    assertThat(code).as(err.toString()).isZero();
    return out.toString();
  }
}

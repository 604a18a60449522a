package org.latens.export;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Json;
import org.latens.labels.Learner;
import org.latens.labels.study.Noise;
import org.latens.labels.study.Study;
import org.latens.labels.study.StudyData;
import org.latens.labels.study.StudyResult;

/** Small inputs, and readers that share no code with the writers. */
final class Samples {
  /** Names that mean something in HTML, CSV, XML, Markdown or LaTeX. */
  static final List<String> AWKWARD =
      List.of(
          "</script><img src=x onerror=alert(1)>",
          "=1+1",
          "a&b_%",
          "say \"hi\", it's",
          "two\nlines",
          "bel\u0007l",
          "<!--<script>",
          "'@home",
          "-3",
          "__proto__",
          "größe 😀",
          "a|b\\c%1$s");

  static final Run RUN = Run.defaults().withThreads(1);

  private Samples() {}

  /** Rows whose label k is on when feature k, with some noise, is positive. */
  static TaggedData tagged(List<String> labels, int rows) {
    SplittableRandom random = new SplittableRandom(7);
    double[][] features = new double[rows][labels.size()];
    boolean[][] tags = new boolean[rows][labels.size()];
    for (int row = 0; row < rows; row++) {
      for (int k = 0; k < labels.size(); k++) {
        features[row][k] = random.nextDouble(-1, 1);
        tags[row][k] = features[row][k] + random.nextDouble(-0.5, 0.5) > 0;
      }
    }
    return TaggedData.of(Features.of(features), LabelSets.of(labels, tags));
  }

  /** One data set at three noise levels, in which "blunt" is far worse than "sharp". */
  static StudyResult study(String dataName) {
    TaggedData data = tagged(List.of("a", "b", "c", "d", "e"), 90);
    Learner ridge = Learner.named("ridge");
    return Study.defaults()
        .withLearners(
            List.of("sharp", "blunt"),
            List.of(ridge.withParameter("lambda", 0.01), ridge.withParameter("lambda", 1e6)))
        .withReference("sharp")
        .withNoise(IntStream.of(10, 20, 30).mapToObj(Noise::gamma).toList())
        .withFolds(3)
        .run(List.of(StudyData.clean(dataName, data.features(), data.candidates())), RUN);
  }

  /** Every line, header included, with the apostrophes that a spreadsheet would see. */
  static List<List<String>> csv(Path file) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
      return reader.stream().map(CsvRecord::getFields).toList();
    }
  }

  static List<String> column(List<List<String>> lines, String name) {
    int position = lines.get(0).indexOf(name);
    return lines.stream().skip(1).map(line -> line.get(position)).toList();
  }

  static Map<String, Object> summary(Path folder) throws IOException {
    return Json.parseObject(Files.readString(folder.resolve("summary.json")));
  }
}

package org.latens.labels.study;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.internal.Names;
import org.latens.core.internal.Rng;
import org.latens.testing.Fixtures;

/** Reads the small tables of testing/cases/labels, and invents data sets. */
final class Cases {
  private Cases() {}

  static List<String> header(String name) throws IOException {
    return List.of(Files.readAllLines(Fixtures.testCase("labels/" + name)).get(0).split(",", -1));
  }

  static double[][] numbers(String name, int firstColumn) throws IOException {
    return Files.readAllLines(Fixtures.testCase("labels/" + name)).stream()
        .skip(1)
        .map(line -> Arrays.stream(line.split(",", -1)).skip(firstColumn))
        .map(cells -> cells.mapToDouble(Double::parseDouble).toArray())
        .toArray(double[][]::new);
  }

  static LabelSets labels(String name, int firstColumn) throws IOException {
    return LabelSets.ofIndices(
        header(name).stream().skip(firstColumn).toList(),
        Arrays.stream(numbers(name, firstColumn))
            .map(row -> IntStream.range(0, row.length).filter(k -> row[k] > 0).toArray())
            .toArray(int[][]::new));
  }

  /** Label k is true where feature k, blurred a little, is high. */
  static StudyData invented(String name, int rows, int labels, long seed) {
    Rng rng = Rng.of(seed, "invented");
    double[][] x = new double[rows][labels];
    boolean[][] y = new boolean[rows][labels];
    for (int row = 0; row < rows; row++) {
      for (int k = 0; k < labels; k++) {
        x[row][k] = rng.nextGaussian();
        y[row][k] = x[row][k] + 0.5 * rng.nextGaussian() > 0.9;
      }
    }
    return StudyData.clean(name, Features.of(x), LabelSets.of(Names.numbered("t", 1, labels), y));
  }
}

package org.latens.bench.speed;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.study.Simulation;

/** Work on a simulated table, which both sides read from one file of doubles. */
abstract class NetworkWorkload implements Workload {
  static final int PENALTIES = 20;

  private static final String FILE = "table.bin";
  private static final double MOST_DIFFERENCE = 0.005;

  private final String name;
  final Simulation design;

  NetworkWorkload(String name, Simulation design) {
    this.name = name;
    this.design = design;
  }

  /** Blocks of 100 variables, with edge probability 0.06 inside and 1 / p across. */
  static Simulation blocks(Simulation.Kind kind, int rows, int variables) {
    return Simulation.defaults()
        .withKind(kind)
        .withRows(rows)
        .withVariables(variables)
        .withCommunities(variables / 100)
        .withDensityInside(0.06)
        .withDensityAcross(1.0 / variables);
  }

  /** The timed work, from the raw table on. */
  abstract double[] answer(Table table, Run run);

  @Override
  public String name() {
    return name;
  }

  /** The numbers of rows and columns, and then the columns in turn, all little-endian. */
  @Override
  public void writeInput(Path data, Path folder) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(8 + 8 * design.rows() * design.variables())
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(design.rows())
            .putInt(design.variables());
    for (Column column : design.draw(Run.defaults()).table().columns()) {
      for (double value : ((Column.Numeric) column).toArray()) {
        bytes.putDouble(value);
      }
    }
    Files.write(folder.resolve(FILE), bytes.array());
  }

  @Override
  public Supplier<double[]> load(Path folder, int threads) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve(FILE))).order(ByteOrder.LITTLE_ENDIAN);
    double[] values = new double[bytes.getInt()];
    int variables = bytes.getInt();
    List<Column> columns = new ArrayList<>();
    for (int variable = 1; variable <= variables; variable++) {
      for (int row = 0; row < values.length; row++) {
        values[row] = bytes.getDouble();
      }
      columns.add(Column.numeric(String.format(Locale.ROOT, "v%04d", variable), values));
    }
    Table table = Table.of(columns);
    return () -> answer(table, Run.defaults().withThreads(threads));
  }

  /**
   * An answer holds, for each penalty in turn, the count of non-zero coefficients, the sum of their
   * sizes, and the sum of their sizes times their row and column numbers. Each may differ by a
   * small share of its value at the last penalty.
   */
  @Override
  public Agreement compare(double[] ours, double[] theirs) {
    if (ours.length != theirs.length) {
      return new Agreement(false, "the paths differ in length");
    }
    double[] worst = new double[3];
    for (int i = 0; i < ours.length; i++) {
      double last = theirs[theirs.length - 3 + i % 3];
      worst[i % 3] = Math.max(worst[i % 3], Math.abs(ours[i] - theirs[i]) / last);
    }
    double sums = Math.max(worst[1], worst[2]);
    return new Agreement(
        Math.max(worst[0], sums) <= MOST_DIFFERENCE,
        String.format(
            Locale.ROOT,
            "edge counts within %.2f%%, coefficient sums within %.3f%%",
            100 * worst[0],
            100 * sums));
  }

  /** Adds one coefficient to the answer for the penalty at the given step. */
  static void tally(double[] answer, int step, int row, int column, double value) {
    answer[3 * step]++;
    answer[3 * step + 1] += Math.abs(value);
    answer[3 * step + 2] += Math.abs(value) * (row + 1) * (column + 1);
  }
}

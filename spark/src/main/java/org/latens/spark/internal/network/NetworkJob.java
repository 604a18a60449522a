package org.latens.spark.internal.network;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Names;
import org.latens.network.Family;
import org.latens.network.Network;
import org.latens.network.Selection;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Designs;
import org.latens.network.internal.data.Intake;
import org.latens.network.internal.data.MatrixInput;
import org.latens.network.internal.job.Pipeline;
import org.latens.spark.internal.cluster.Batching;
import org.latens.spark.internal.cluster.Causes;
import org.latens.spark.internal.rows.Schemas;

/** Fits a network to a DataFrame: from sums where they suffice, and otherwise from its rows. */
public final class NetworkJob {
  /** Beside the rows, the driver holds their serialized copy and Spark's own state. */
  private static final double HEAP_SHARE_FOR_ROWS = 0.4;

  private static final int BATCH_ROWS = 4096;

  private final Dataset<Row> data;
  private final List<String> names;
  private final Settings settings;
  private final Run run;
  private final double mostBytes;

  public NetworkJob(Dataset<Row> data, Settings settings, Run run) {
    this(data, settings, run, HEAP_SHARE_FOR_ROWS * (double) Runtime.getRuntime().maxMemory());
  }

  /** The driver takes the rows only if a fit on them needs at most {@code mostBytes}. */
  public NetworkJob(Dataset<Row> data, Settings settings, Run run, double mostBytes) {
    this.data = data;
    this.names = Names.distinct("column", Schemas.names(data.schema()));
    this.settings = settings;
    this.run = run;
    this.mostBytes = mostBytes;
  }

  public Network fit() {
    for (String name : names) {
      Schemas.require(data.schema(), "column", name, Schemas::isPlain, "numbers or text");
    }
    try (ClusterTasks tasks = new ClusterTasks(data.sparkSession().sparkContext())) {
      Pipeline pipeline = new Pipeline(settings, run, tasks);
      return Causes.unwrapped(() -> isGaussian() ? fitGaussian(pipeline) : fitAny(pipeline));
    }
  }

  private boolean isGaussian() {
    return settings.offset().isEmpty()
        && textColumn().isEmpty()
        && !settings.types().containsValue(Family.CATEGORICAL)
        && Designs.nodeNames(names, settings).stream()
            .allMatch(
                name -> settings.types().getOrDefault(name, settings.family()) == Family.GAUSSIAN);
  }

  /** Missing cells, resamples and selection by subsets are served better by rows, if these fit. */
  private Network fitGaussian(Pipeline pipeline) {
    Sums sums = Sums.of(data);
    boolean suffice =
        sums.complete && settings.resamples() == 0 && settings.selection() == Selection.EBIC;
    return suffice || !fits(sums.moments.rows())
        ? pipeline.fit(names, sums.moments)
        : pipeline.fit(collect());
  }

  private Network fitAny(Pipeline pipeline) {
    long rows = data.count();
    if (fits(rows)) {
      return pipeline.fit(collect());
    }
    long gigabytes = (long) Math.ceil(bytes(rows) / HEAP_SHARE_FOR_ROWS / (1 << 30));
    String input = "a table too large for the driver (it needs --driver-memory " + gigabytes + "g)";
    if (textColumn().isPresent()) {
      throw new InputException(
          "column \"%s\" holds text, which cannot be summed over %s; exclude it, or code it as numbers"
              .formatted(textColumn().get(), input));
    }
    MatrixInput.requireGaussian(names, settings, input, false);
    pipeline.notice("Every column is taken as Gaussian, since this is " + input + ".");
    return pipeline.fit(names, Sums.of(data).moments);
  }

  private boolean fits(long rows) {
    return bytes(rows) <= mostBytes;
  }

  private double bytes(long rows) {
    return Designs.bytes(rows, names.size(), Float.BYTES);
  }

  private Optional<String> textColumn() {
    return names.stream().filter(name -> !isNumeric(name)).findFirst();
  }

  private boolean isNumeric(String name) {
    return Schemas.isNumber(data.schema().apply(name).dataType());
  }

  /** Rows come a partition at a time, and only as arrays are they kept. */
  private Table collect() {
    Intake intake = new Intake(settings, run, Double.POSITIVE_INFINITY);
    intake.accept(table(List.of()));
    Batching.batches(data.toLocalIterator(), BATCH_ROWS)
        .forEachRemaining(batch -> intake.accept(table(batch)));
    return intake.takeTable().orElseThrow();
  }

  private Table table(List<Row> rows) {
    return Table.of(IntStream.range(0, names.size()).mapToObj(j -> column(rows, j)).toList());
  }

  private Column column(List<Row> rows, int position) {
    String name = names.get(position);
    if (isNumeric(name)) {
      return Column.numeric(
          name, rows.stream().mapToDouble(row -> Schemas.number(row.get(position))).toArray());
    }
    @Nullable String[] texts = new String[rows.size()];
    for (int row = 0; row < texts.length; row++) {
      texts[row] = Schemas.text(rows.get(row).get(position));
    }
    return Column.text(name, texts);
  }
}

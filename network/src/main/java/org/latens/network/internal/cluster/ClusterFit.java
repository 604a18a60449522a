package org.latens.network.internal.cluster;

import java.util.List;
import java.util.Optional;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Holding;
import org.latens.core.internal.Memory;
import org.latens.network.Family;
import org.latens.network.Network;
import org.latens.network.Selection;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Designs;
import org.latens.network.internal.data.Intake;
import org.latens.network.internal.data.MatrixInput;
import org.latens.network.internal.data.Moments;
import org.latens.network.internal.job.Pipeline;

/**
 * Fits a network to a cluster's table: from sums where they suffice, and otherwise from its rows.
 */
public final class ClusterFit {
  private final ClusterTable data;
  private final List<String> names;
  private final Settings settings;
  private final Run run;

  public ClusterFit(ClusterTable data, Settings settings, Run run) {
    this.data = data;
    this.names = data.header().names();
    this.settings = settings;
    this.run = run;
  }

  public Network fit() {
    try (ClusterTasks tasks = new ClusterTasks(data)) {
      Pipeline pipeline = new Pipeline(settings, run, tasks);
      return isGaussian() ? fitGaussian(pipeline) : fitAny(pipeline);
    }
  }

  private boolean isGaussian() {
    return settings.offset().isEmpty()
        && settings.subject().isEmpty()
        && settings.orders().isEmpty()
        && textColumn().isEmpty()
        && !settings.types().containsValue(Family.CATEGORICAL)
        && Designs.nodeNames(names, settings).stream()
            .allMatch(
                name -> settings.types().getOrDefault(name, settings.family()) == Family.GAUSSIAN);
  }

  /** Missing cells, resamples and selection by subsets are served better by rows, if these fit. */
  private Network fitGaussian(Pipeline pipeline) {
    Sums sums = sums();
    boolean suffice =
        sums.complete && settings.resamples() == 0 && settings.selection() == Selection.EBIC;
    return suffice || !fits(sums.moments.rows())
        ? pipeline.fit(names, sums.moments)
        : pipeline.fit(collect());
  }

  private Network fitAny(Pipeline pipeline) {
    long rows = data.rows();
    if (fits(rows)) {
      return pipeline.fit(collect());
    }
    long gigabytes =
        (long) Math.ceil(Holding.bytes(rows, names.size()) / data.heapShare() / (1 << 30));
    String input = "a table too large for the driver (it needs a heap of " + gigabytes + " GB)";
    if (textColumn().isPresent()) {
      throw new InputException(
          "column \"%s\" holds text, which cannot be summed over %s; exclude it, or code it as numbers"
              .formatted(textColumn().get(), input));
    }
    MatrixInput.requireGaussian(names, settings, input, false);
    pipeline.notice(Notice.choice("Every column is taken as Gaussian, since this is %s.", input));
    return pipeline.fit(names, sums().moments);
  }

  private boolean fits(long rows) {
    return Holding.inHeap(data.heapShare()).holds(rows, names.size());
  }

  private Optional<String> textColumn() {
    return data.header().columns().stream()
        .filter(Column.Text.class::isInstance)
        .map(Column::name)
        .findFirst();
  }

  private Sums sums() {
    Memory.require("summing " + names.size() + " variables", Moments.bytes(names.size()));
    return data.sums();
  }

  private Table collect() {
    Intake intake = new Intake(settings, run, new Holding(Double.POSITIVE_INFINITY));
    data.forEach(intake);
    return intake.takeTable().orElseThrow();
  }
}

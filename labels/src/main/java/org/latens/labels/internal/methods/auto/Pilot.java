package org.latens.labels.internal.methods.auto;

import java.util.List;
import org.latens.core.Run;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.methods.Training;

/** The scaling and the kernel that do best on a small sample, carried over to all rows. */
record Pilot(Scale scaling, KernelChoice kernel, KernelChoice.Point point) {
  static final int ROWS = 1024;

  /** The share of the loss that another scaling must save to replace the usual one. */
  private static final double MARGIN = 0.005;

  /** The scalings worth trying. The usual one is first: unit length if most values are zero. */
  static List<Scale> scalings(Rows rows) {
    long nonZeros = 0;
    for (int row = 0; row < rows.count(); row++) {
      for (float value : rows.values(row)) {
        nonZeros += value != 0 ? 1 : 0;
      }
    }
    return 4 * nonZeros < (long) rows.count() * rows.columns()
        ? List.of(Scale.UNIT_LENGTH, Scale.STANDARD)
        : List.of(Scale.STANDARD, Scale.UNIT_LENGTH);
  }

  static Pilot choose(Training training, Targets targets, List<Scale> scalings, Run run) {
    return choose(training, targets, scalings, KernelChoice.Point.USUAL, run);
  }

  /** The kernel for other targets. They resemble the first, so the search goes on from here. */
  KernelChoice kernelFor(Training training, Targets targets, Run run) {
    return choose(training, targets, List.of(scaling), point, run).kernel();
  }

  private static Pilot choose(
      Training training, Targets targets, List<Scale> scalings, KernelChoice.Point start, Run run) {
    int[] sample = KernelMember.sample(training, ROWS, run.seed());
    Training few = training.select(sample);
    Pilot best = of(few, targets.selectRows(sample), scalings.get(0), start, run);
    for (Scale scaling : scalings.subList(1, scalings.size())) {
      Pilot pilot = of(few, targets.selectRows(sample), scaling, best.point(), run);
      if (pilot.kernel().loss() < (1 - MARGIN) * best.kernel().loss()) {
        best = pilot;
      }
    }
    int landmarks = KernelMember.count(training.rows(), KernelMember.MOST_LANDMARKS);
    return new Pilot(
        best.scaling(),
        best.kernel().forMoreRows((double) landmarks / sample.length),
        best.point());
  }

  private static Pilot of(
      Training few, Targets targets, Scale scaling, KernelChoice.Point start, Run run) {
    Rows rows = few.view(scaling).training().rows();
    KernelChoice kernel =
        KernelChoice.search(rows, targets, few.groups().splittable(), start, run.threads());
    return new Pilot(scaling, kernel, kernel.point());
  }
}

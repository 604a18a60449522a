package org.latens.labels.internal.methods.auto;

import java.util.List;
import java.util.Optional;
import org.latens.core.Run;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.store.Part;

/** The scaling and the kernel that do best on a small sample. */
record Pilot(Scale scaling, KernelChoice.Point point) {
  static final int ROWS = 1024;

  /** The share of the loss that another scaling must save to replace the usual one. */
  private static final double SCALING_MARGIN = 0.005;

  /**
   * The share that another kernel must save on the judged tags, to replace one that has been
   * factored. It is large because those tags lean on the first fit, which flatters a closer one.
   */
  private static final double KERNEL_MARGIN = 0.05;

  /** The scalings worth trying. The usual one is first: unit length if most values are zero. */
  private static List<Scale> scalings(Rows rows) {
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

  static Pilot choose(Training training, Targets targets, Optional<Scale> fixed, Run run) {
    List<Scale> scalings = fixed.map(List::of).orElseGet(() -> scalings(training.rows()));
    Scale best = scalings.get(0);
    KernelChoice kernel = search(training, targets, best, run).from(KernelChoice.Point.USUAL);
    for (Scale scaling : scalings.subList(1, scalings.size())) {
      KernelChoice other = search(training, targets, scaling, run).from(kernel.point());
      if (other.loss() < (1 - SCALING_MARGIN) * kernel.loss()) {
        best = scaling;
        kernel = other;
      }
    }
    return new Pilot(best, kernel.point());
  }

  /** For other targets. They resemble the first, so the search goes on from here. */
  Pilot revised(Training training, Targets targets, Run run) {
    KernelSearch search = search(training, targets, scaling, run);
    KernelChoice best = search.from(point);
    return best.loss() < (1 - KERNEL_MARGIN) * search.at(point).loss()
        ? new Pilot(scaling, best.point())
        : this;
  }

  /**
   * The kernel for all the rows. They lie closer than the sample's, which allows a sharper kernel,
   * and the ridge has more squared errors to balance. Both grow with the root of their number.
   */
  KernelMember.Kernel kernel(Rows all) {
    double growth =
        Math.sqrt(
            (double) KernelMember.count(all, KernelMember.MOST_LANDMARKS)
                / KernelMember.count(all, ROWS));
    return new KernelMember.Kernel(
        Math.scalb(growth, point.sharpness()), Math.scalb(growth, point.ridge()));
  }

  static Pilot read(Part part) {
    return new Pilot(
        Scale.valueOf(part.text("scaling")),
        new KernelChoice.Point(part.integer("sharpness"), part.integer("ridge")));
  }

  Part toPart() {
    return Part.of("pilot", 1)
        .with("scaling", scaling.name())
        .with("sharpness", point.sharpness())
        .with("ridge", point.ridge());
  }

  private static KernelSearch search(Training training, Targets targets, Scale scaling, Run run) {
    int[] sample = KernelMember.sample(training, ROWS, run.seed());
    Training few = training.select(sample);
    return new KernelSearch(
        few.view(scaling).training().rows(),
        targets.selectRows(sample),
        few.groups().splittable(),
        run.threads());
  }
}

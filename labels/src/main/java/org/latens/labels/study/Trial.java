package org.latens.labels.study;

import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.job.Jobs;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.model.Thresholds;
import org.latens.labels.internal.posterior.Checks;
import org.latens.labels.study.Study.Selection;

/** One case, ready to run: the only place where a study hands data to a learner. */
record Trial(StudyData source, Noise noise, TaggedData data, Folds folds, String fingerprint) {
  static Trial of(StudyData source, Noise noise, Folds folds, long seed) {
    Features features = source.data().features();
    TaggedData data =
        source.data().withCandidates(noise.apply(features, source.data().candidates(), seed));
    return new Trial(source, noise, data, folds, Fingerprint.of(data, source.truth(), folds));
  }

  String title() {
    return noise.equals(Noise.none()) ? source.name() : source.name() + " " + noise;
  }

  FoldScores run(Protocol protocol, String method, int fold, Run run) {
    TaggedData training = data.selectRows(folds.trainingRows(fold));
    int[] held = folds.heldOutRows();
    Fitting.Trusted trusted =
        protocol.selection(method) == Selection.HELD_OUT_TRUTH
            ? new Fitting.Trusted(data.features().selectRows(held), source.truth().selectRows(held))
            : null;
    Model model =
        Jobs.train(
            protocol.settings(method),
            training,
            Checks.of(training.candidates(), Verified.none(training.candidates()), false),
            trusted,
            run.withSeed(Rng.derive(run.seed(), "fold", fold)));
    int[] test = folds.testRows(fold);
    Matrix scores = model.predict(data.features().selectRows(test), run.threads());
    LabelSets tags = Thresholds.apply(scores, model.thresholds(), model.labels());
    return FoldScores.of(
        Metrics.defaults()
            .withConvention(protocol.convention)
            .evaluate(scores, tags, source.truth().selectRows(test)));
  }

  double[] noLabelHammingLoss() {
    LabelSets truth = source.truth();
    return IntStream.range(0, folds.count())
        .mapToObj(folds::testRows)
        .mapToDouble(rows -> IntStream.of(rows).map(truth::size).average().orElse(0))
        .map(size -> size / truth.labels())
        .toArray();
  }
}

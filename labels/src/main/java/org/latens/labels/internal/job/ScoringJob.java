package org.latens.labels.internal.job;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Lazy;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.explain.Outliers;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.features.Scaler;
import org.latens.labels.internal.features.Sentences;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.auto.EncoderChoice;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.noise.Annotations;
import org.latens.labels.internal.noise.Scoring;
import org.latens.labels.internal.posterior.Checks;

/** The training that a cleaning needs on one machine. Nothing is done until it is asked for. */
public final class ScoringJob {
  private final Settings settings;
  private final TaggedData data;
  private final Annotations annotations;
  private final Run run;
  private final Supplier<Fitting.Encoded> encoded;
  private final Supplier<Pipeline> pipeline;
  private final Supplier<Findings> findings;

  /**
   * {@code earlier} are the findings of a job with the same arguments, which are not made again.
   */
  public ScoringJob(
      Settings settings,
      TaggedData data,
      Annotations annotations,
      Optional<Findings> earlier,
      Run run) {
    this.settings = settings;
    this.data = data;
    this.annotations = annotations;
    this.run = run;
    encoded =
        Lazy.of(
            () ->
                Fitting.encode(
                    earlier
                        .map(had -> EncoderChoice.asChosen(settings, had.encoder()))
                        .orElse(settings),
                    data,
                    annotations.labelledRows(),
                    null,
                    run));
    pipeline =
        Lazy.of(
            () ->
                new Pipeline(
                    Jobs.ofTargets(Methods.named(settings.method())),
                    settings,
                    encoded.get().training(),
                    annotations,
                    true,
                    earlier.flatMap(Findings::checkpoint),
                    run));
    findings = Lazy.of(() -> earlier.orElseGet(this::find));
  }

  public Findings findings() {
    return findings.get();
  }

  /** Empty if the rows have no features. */
  public Optional<Model> tagger(Checks checks) {
    if (!annotations.needsLearner()) {
      return Optional.empty();
    }
    return Optional.of(
        Fitting.model(
            settings,
            encoded.get().encoder(),
            data.candidates().names(),
            pipeline.get().tagger(findings().scored(), checks),
            run));
  }

  private Findings find() {
    if (!annotations.needsLearner()) {
      Rows none = Rows.dense(0, new float[data.rows()][0]);
      return new Findings(
          Scoring.of(List.of(), none, annotations, run),
          FloatBlock.zeros(data.rows(), 0),
          Outliers.NONE,
          Optional.empty(),
          Optional.empty(),
          Optional.empty());
    }
    return new Findings(
        pipeline.get().score(List.of()),
        Scoring.places(pipeline.get().features(), run),
        outliers(),
        encoded.get().encoder().sentences().map(Sentences::name),
        pipeline.get().checkpoint(),
        Optional.empty());
  }

  /** Not under the learner's scaling, since unit length would hide a row of extreme values. */
  private Outliers outliers() {
    boolean sparse = data.features().numeric().isSparse();
    Training training = encoded.get().training();
    Scaler scaler =
        Scaler.fit(
            training.rows(),
            training.numericColumns(),
            training.roles(),
            sparse ? Scale.UNIT_LENGTH : Scale.STANDARD);
    int unitFrom = sparse ? 0 : training.roles().text().words();
    return Outliers.find(training.rows(), scaler, unitFrom, training.groups().copies(), run);
  }
}

package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.internal.Names;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.features.Encoder;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.features.Scaler;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.model.ScaledScorer;

/** The encoder and the scaler, fitted to a sample by one task and then used by all. */
public final class Encoding implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> labels;
  private final Map<String, Integer> labelPositions;
  private final Packed<Encoder> encoder;
  private final int numericColumns;
  private final int columns;
  private final Scale scaling;
  private final Packed<Scaler> scaler;
  private final List<String> notices = new ArrayList<>();

  Encoding(
      List<String> labels,
      Features given,
      List<TaggedRow> sample,
      Function<Training, Scale> choice) {

    this.labels = List.copyOf(labels);
    this.labelPositions = new HashMap<>(Names.positions(labels));

    Encoder fitted = Encoder.fit(given, List.of(), notices::add);
    this.encoder = new Packed<>(fitted.toPart(), Encoder::read);
    this.numericColumns = fitted.numericNames().size();
    this.columns = fitted.columns();
    Rows rows = fitted.encode(given);
    this.scaling = choice.apply(training(rows, sample.stream().map(this::positions).toList()));
    this.scaler = new Packed<>(Scaler.fit(rows, numericColumns, scaling).toPart(), Scaler::read);
  }

  List<String> labels() {
    return labels;
  }

  /** The width of an encoded row. */
  int columns() {
    return columns;
  }

  public List<String> notices() {
    return notices;
  }

  /** The whole model, from a fit to encoded and scaled rows. */
  Model model(Fit fit, Settings settings, Run run) {
    Fit unscaled =
        fit.withScorer(new ScaledScorer(scaler.get(), fit.scorer()))
            .withChoice("scaling", scaling.name().toLowerCase(Locale.ROOT));
    return modelWithoutScaler(unscaled, settings, run);
  }

  Model modelWithoutScaler(Fit fit, Settings settings, Run run) {
    return Fitting.model(settings, encoder.get(), labels, fit, run);
  }

  public List<EncodedRow> encode(Features features, List<TaggedRow> batch) {
    Rows rows = scaler.get().apply(encoder.get().encode(features));
    List<EncodedRow> encoded = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      TaggedRow example = batch.get(row);
      int[] indices = rows.isSparse() ? rows.indices(row) : null;
      encoded.add(
          new EncodedRow(example.key, example.id, indices, rows.values(row), positions(example)));
    }
    return encoded;
  }

  Training training(Rows rows, List<int[][]> tags) {
    LabelSets given = sets(tags, 0);
    Verified verified = new Verified(sets(tags, 1), sets(tags, 2));
    return new Training(
        rows, numericColumns, given, verified.correct(given), verified, Optional.empty());
  }

  private LabelSets sets(List<int[][]> tags, int kind) {
    return LabelSets.ofIndices(labels, tags.stream().map(row -> row[kind]).toArray(int[][]::new));
  }

  private int[][] positions(TaggedRow example) {
    return Arrays.stream(example.tags).map(this::positions).toArray(int[][]::new);
  }

  private int[] positions(String[] tags) {
    return Arrays.stream(tags)
        .mapToInt(tag -> labelPositions.getOrDefault(tag, -1))
        .filter(label -> label >= 0)
        .toArray();
  }
}

package org.latens.labels.internal.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.DenseMatrix;
import org.latens.core.internal.Json;
import org.latens.core.internal.Memory;
import org.latens.core.internal.Names;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.Encoder;
import org.latens.labels.internal.store.Part;
import org.latens.labels.text.SentenceEncoder;

/** Everything in a model file: names, the encoder, the scorer, thresholds and provenance. */
public final class Model {
  private static final String KIND = "model";
  private static final int BATCH_ROWS = 512;

  private final List<String> labels;
  private final Encoder encoder;
  private final Fit fit;
  private final Map<String, Object> settings;
  private final Map<String, Object> choices;
  private final Map<String, List<String>> reading;

  public Model(List<String> labels, Encoder encoder, Fit fit, Map<String, Object> settings) {
    this(labels, encoder, fit, settings, Map.of());
  }

  private Model(
      List<String> labels,
      Encoder encoder,
      Fit fit,
      Map<String, Object> settings,
      Map<String, List<String>> reading) {
    Arguments.sameCount("scores for each row", fit.scorer().labels(), labels.size());
    Arguments.sameCount("thresholds", fit.thresholds().length, labels.size());
    this.labels = Names.distinct("label", labels);
    this.encoder = encoder;
    Map<String, List<String>> sorted = new TreeMap<>();
    reading.forEach((name, values) -> sorted.put(name, List.copyOf(values)));
    this.reading = Collections.unmodifiableMap(sorted);
    this.fit = fit.withOutOfFold(null);
    // A trip through JSON gives these the same types before and after saving.
    this.settings = parse(Json.compact(settings));
    this.choices = parse(Json.compact(fit.choices()));
  }

  public static Model read(Part part) {
    part.require(KIND, 1);
    Fit fit = Fit.of(Scorers.read(part.part("scorer"))).withThresholds(part.doubles("thresholds"));
    for (Map.Entry<String, Object> choice : parse(part.text("choices")).entrySet()) {
      fit = fit.withChoice(choice.getKey(), choice.getValue());
    }
    for (Part curve : part.parts("curves")) {
      fit = fit.withCurve(Curve.read(curve));
    }
    Encoder encoder = Encoder.read(part.part("encoder"));
    // Parts that do not fit each other fail here, and not at the first prediction.
    Rows blank = Rows.sparse(encoder.columns(), new int[1][0], new float[1][0]);
    fit.scorer().score(blank, 1);
    Map<String, List<String>> reading = new HashMap<>();
    for (Part entry : part.has("reading") ? part.parts("reading") : List.<Part>of()) {
      reading.put(entry.text("name"), entry.texts("values"));
    }
    return new Model(part.texts("labels"), encoder, fit, parse(part.text("settings")), reading);
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("settings", Json.compact(settings))
        .with("choices", Json.compact(choices))
        .withTexts("labels", labels)
        .withParts(
            "reading",
            reading.entrySet().stream()
                .map(
                    entry ->
                        Part.of("reading", 1)
                            .with("name", entry.getKey())
                            .withTexts("values", entry.getValue()))
                .toList())
        .with("encoder", encoder.toPart())
        .with("scorer", scorer().toPart())
        .with("thresholds", thresholds())
        .withParts("curves", curves().stream().map(Curve::toPart).toList());
  }

  public Matrix predict(Features features, int threads) {
    Memory.require(
        "scoring " + features.rows() + " rows at once", 8.0 * features.rows() * labels.size());
    Rows rows = encoder.encode(features, Run.defaults().withThreads(threads));
    double[][] scores = new double[rows.count()][labels.size()];
    Parallel.forEach(
        threads,
        (rows.count() + BATCH_ROWS - 1) / BATCH_ROWS,
        batch -> {
          int from = batch * BATCH_ROWS;
          int to = Math.min(rows.count(), from + BATCH_ROWS);
          FloatBlock block = scorer().score(rows.range(from, to), threads);
          for (int row = from; row < to; row++) {
            for (int label = 0; label < labels.size(); label++) {
              scores[row][label] = block.get(row - from, label);
            }
          }
        });
    return new DenseMatrix(scores, labels.size());
  }

  /** The same model with its sentence vectors, if it has any, from this encoder. */
  public Model withEncoder(SentenceEncoder given) {
    return encoder
        .sentences()
        .map(
            own ->
                new Model(labels, encoder.withSentences(own.runBy(given)), fit, settings, reading))
        .orElse(this);
  }

  public Model withReading(Map<String, List<String>> other) {
    return new Model(labels, encoder, fit, settings, other);
  }

  public Map<String, List<String>> reading() {
    return reading;
  }

  public List<String> labels() {
    return labels;
  }

  public Encoder encoder() {
    return encoder;
  }

  /** Takes the encoder's rows. */
  public Scorer scorer() {
    return fit.scorer();
  }

  public double[] thresholds() {
    return fit.thresholds();
  }

  public Map<String, Object> settings() {
    return settings;
  }

  public Map<String, Object> choices() {
    return choices;
  }

  public List<Curve> curves() {
    return fit.curves();
  }

  private static Map<String, Object> parse(String json) {
    try {
      return frozen(Json.parseObject(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An immutable copy. JSON's null stood for a number that was not finite. */
  private static Map<String, Object> frozen(Map<?, ?> map) {
    Map<String, Object> copy = new LinkedHashMap<>();
    map.forEach((key, value) -> copy.put(String.valueOf(key), frozenValue(value)));
    return Collections.unmodifiableMap(copy);
  }

  private static Object frozenValue(@Nullable Object value) {
    if (value instanceof List<?> list) {
      List<Object> copy = new ArrayList<>();
      list.forEach(item -> copy.add(frozenValue(item)));
      return Collections.unmodifiableList(copy);
    }
    if (value instanceof Map<?, ?> map) {
      return frozen(map);
    }
    return value == null ? Double.NaN : value;
  }
}

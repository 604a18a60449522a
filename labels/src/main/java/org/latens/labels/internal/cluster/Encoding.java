package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.internal.Names;
import org.latens.core.internal.Rng;
import org.latens.labels.Task;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.features.ColumnRoles;
import org.latens.labels.internal.features.Encoder;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.features.Scaler;
import org.latens.labels.internal.features.Signature;
import org.latens.labels.internal.features.Signatures;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.job.Tasks;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.model.ScaledScorer;
import org.latens.labels.internal.noise.Annotations;
import org.latens.labels.internal.posterior.Checks;

/** The encoder and the scaler, fitted to a sample by one task and then used by all. */
public final class Encoding implements Serializable {
  private static final long serialVersionUID = 1;

  /** With fewer different rows than this, folds of whole groups could be empty. */
  private static final int LEAST_GROUPS = 30;

  private final List<String> labels;
  private final Map<String, Integer> labelPositions;
  private final Packed<Encoder> encoder;
  private final int numericColumns;
  private final int columns;
  private final Scale scaling;
  private final Packed<Scaler> scaler;
  private final Signatures signatures;
  private final long seed;
  private final boolean oneClass;
  private final boolean isTaskSet;
  private final boolean hasManyGroups;
  private final List<Notice> notices = new ArrayList<>();

  Encoding(
      List<String> labels,
      Features given,
      List<TaggedRow> sample,
      long tableRows,
      boolean oneClass,
      Choice choice,
      Function<Training, Scale> scalingOf) {
    this.seed = choice.seed();
    this.oneClass = oneClass;
    this.isTaskSet = choice.task() != Task.AUTO;
    this.signatures = new Signatures(given, tableRows);

    this.labels = List.copyOf(labels);
    this.labelPositions = new HashMap<>(Names.positions(labels));

    Encoder fitted = Encoder.fitSample(given, notices::add);
    this.encoder = new Packed<>(fitted.toPart(), Encoder::read);
    this.numericColumns = fitted.numericColumns();
    this.columns = fitted.columns();
    Rows rows = fitted.encode(given);
    List<EncodedRow> unscaled = encoded(given, rows, sample, new NearCopies(List.of(), tableRows));
    this.hasManyGroups =
        unscaled.stream().mapToLong(row -> row.group).distinct().count() >= LEAST_GROUPS;
    this.scaling =
        scalingOf.apply(
            training(rows, unscaled).select(annotations(rows, unscaled).labelledRows()));
    this.scaler = new Packed<>(Scaler.fit(rows, numericColumns, scaling).toPart(), Scaler::read);
  }

  List<String> labels() {
    return labels;
  }

  /** The width of an encoded row. */
  int columns() {
    return columns;
  }

  public List<Notice> notices() {
    return notices;
  }

  /** The whole model, from a fit to encoded and scaled rows. */
  Model model(Fit fit, Settings settings, Run run) {
    Fit unscaled =
        fit.withScorer(new ScaledScorer(scaler.get(), fit.scorer()))
            .withChoice("scaling", scaling.name().toLowerCase(Locale.ROOT));
    return modelWithoutScaler(Tasks.marked(unscaled, oneClass), settings, run);
  }

  Model modelWithoutScaler(Fit fit, Settings settings, Run run) {
    return Fitting.model(settings, encoder.get(), labels, fit, run);
  }

  /** The prints of those rows that can have copies. */
  public List<RowPrint> prints(Features features) {
    return IntStream.range(0, features.rows())
        .mapToObj(row -> signatures.of(features, row))
        .filter(Signature::isDistinctive)
        .map(RowPrint::new)
        .toList();
  }

  public List<EncodedRow> encode(Features features, List<TaggedRow> batch, NearCopies copies) {
    return encoded(features, scaler.get().apply(encoder.get().encode(features)), batch, copies);
  }

  private List<EncodedRow> encoded(
      Features features, Rows rows, List<TaggedRow> batch, NearCopies copies) {
    List<EncodedRow> encoded = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      TaggedRow given = batch.get(row);
      Signature signature = signatures.of(features, row);
      boolean distinctive = signature.isDistinctive();
      long content = distinctive ? signature.content() : given.key;
      long group = distinctive ? Rng.derive(seed, "group", copies.groupOf(content)) : given.key;
      int[] indices = rows.isSparse() ? rows.indices(row) : null;
      encoded.add(
          new EncodedRow(given, content, group, indices, rows.values(row), positions(given)));
    }
    return encoded;
  }

  /** The hash by which a row is held out together with its copies. */
  long groupOf(EncodedRow row) {
    return hasManyGroups ? row.group : row.key;
  }

  /** The rows and their tags as given. */
  Training training(Rows values, List<EncodedRow> rows) {
    Map<Long, Integer> numbers = new HashMap<>();
    int[] groups =
        rows.stream()
            .mapToInt(row -> numbers.computeIfAbsent(groupOf(row), unused -> numbers.size()))
            .toArray();
    LabelSets given = sets(rows, 0);
    return new Training(
        values,
        numericColumns,
        given,
        given,
        Verified.none(given),
        Optional.empty(),
        ColumnRoles.PLAIN,
        new Groups(groups));
  }

  boolean isLabelled(EncodedRow row) {
    return !oneClass || row.tags[0].length > 0;
  }

  Annotations annotations(Rows values, List<EncodedRow> rows) {
    return Annotations.of(sets(rows, 0), oneClass, values);
  }

  Checks checks(List<EncodedRow> rows) {
    SortedMap<Integer, int[]> gold = new TreeMap<>();
    IntStream.range(0, rows.size())
        .filter(row -> rows.get(row).isGold())
        .forEach(row -> gold.put(row, Arrays.stream(rows.get(row).tags[3]).sorted().toArray()));
    return new Checks(
        sets(rows, 0),
        new Verified(sets(rows, 1), sets(rows, 2)),
        gold,
        OptionalDouble.empty(),
        oneClass && (isTaskSet || Tasks.allowOneClass(gold.values())));
  }

  private LabelSets sets(List<EncodedRow> rows, int kind) {
    return LabelSets.ofIndices(
        labels, rows.stream().map(row -> row.tags[kind]).toArray(int[][]::new));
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

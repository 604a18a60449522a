package org.latens.labels.internal.features;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.internal.Memory;
import org.latens.core.internal.Names;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/**
 * Turns features, matched by name, into unscaled rows: the numeric columns, marks for their missing
 * values, the categories' levels and the texts' terms, in that order. Fitting it to a sample of the
 * rows is sound.
 */
public final class Encoder {
  private static final String KIND = "encoder";

  /** Below this share of non-zero values, sparse products are the faster ones. */
  private static final double SPARSE_BELOW = 0.2;

  /** A guess that only decides between dense and sparse rows. */
  private static final int TERMS_IN_A_TEXT = 20;

  private final NumericColumns numeric;
  private final List<Levels> categories;
  private final List<Vocabulary> texts;
  private final boolean sparse;

  private Encoder(
      NumericColumns numeric, List<Levels> categories, List<Vocabulary> texts, boolean sparse) {
    this.numeric = numeric;
    this.categories = categories;
    this.texts = texts;
    this.sparse = sparse;
  }

  public static Encoder fit(Features features, Monitor monitor) {
    if (features.numericNames().size() + features.categories().size() + features.texts().size()
        == 0) {
      throw new InputException("there are no features to learn from; give at least one column");
    }
    NumericColumns numeric = NumericColumns.fit(features);
    List<Levels> categories = features.categories().stream().map(Levels::fit).toList();
    List<Vocabulary> texts = features.texts().stream().map(Vocabulary::fit).toList();
    int columns = new Encoder(numeric, categories, texts, false).columns();
    if (columns == 0) {
      throw new InputException(
          "no category or word occurs in two rows, so there is nothing to learn from;"
              + " give more rows or other features");
    }
    if (numeric.columnsWithMissingValues() > 0) {
      monitor.notice(
          "missing values in %d numeric feature(s) are filled with the median, and marked"
              .formatted(numeric.columnsWithMissingValues()));
    }
    double entries =
        numeric.trainingEntries()
            + (double) features.rows() * (categories.size() + TERMS_IN_A_TEXT * texts.size());
    boolean sparse = entries < SPARSE_BELOW * features.rows() * columns;
    // The input as doubles, these rows, and a scaled copy of their values.
    Memory.require(
        "training on " + features.rows() + " rows",
        sparse ? 24 * entries : 16.0 * features.rows() * columns);
    return new Encoder(numeric, categories, texts, sparse);
  }

  public static Encoder read(Part part) {
    part.require(KIND, 1);
    return new Encoder(
        NumericColumns.read(part.part("numeric")),
        part.parts("categories").stream().map(Levels::read).toList(),
        part.parts("texts").stream().map(Vocabulary::read).toList(),
        part.integer("sparse") != 0);
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("numeric", numeric.toPart())
        .withParts("categories", categories.stream().map(Levels::toPart).toList())
        .withParts("texts", texts.stream().map(Vocabulary::toPart).toList())
        .with("sparse", sparse ? 1 : 0);
  }

  public List<String> numericNames() {
    return numeric.names();
  }

  public List<String> categoryNames() {
    return categories.stream().map(Levels::name).toList();
  }

  public List<String> textNames() {
    return texts.stream().map(Vocabulary::name).toList();
  }

  /** The width of the encoded rows. */
  public int columns() {
    return numeric.columns()
        + categories.stream().mapToInt(category -> category.levels().size()).sum()
        + texts.stream().mapToInt(Vocabulary::columns).sum();
  }

  public Rows encode(Features features) {
    List<Column.Text> words = matchWords(features);
    int[] places = numeric.match(features);
    int columns = columns();
    int[][] indices = new int[features.rows()][];
    float[][] values = new float[features.rows()][];
    RowBuffer buffer = new RowBuffer();
    for (int row = 0; row < features.rows(); row++) {
      buffer.clear();
      numeric.encode(features, row, places, buffer);
      encodeWords(words, row, buffer);
      if (sparse) {
        indices[row] = buffer.sortedIndices();
      }
      values[row] = sparse ? buffer.values() : buffer.dense(columns);
    }
    return sparse ? Rows.sparse(columns, indices, values) : Rows.dense(columns, values);
  }

  private void encodeWords(List<Column.Text> words, int row, RowBuffer out) {
    int column = numeric.columns();
    int next = 0;
    for (Levels category : categories) {
      category.encode(words.get(next++).get(row), column, out);
      column += category.levels().size();
    }
    for (Vocabulary text : texts) {
      text.encode(words.get(next++).get(row), column, out);
      column += text.columns();
    }
  }

  /** The model's categories and then its texts, once every feature is known to be there. */
  private List<Column.Text> matchWords(Features features) {
    Map<String, Column.Text> words = new HashMap<>();
    features.categories().forEach(column -> words.put(column.name(), column));
    features.texts().forEach(column -> words.put(column.name(), column));
    List<String> wanted = new ArrayList<>(categoryNames());
    wanted.addAll(textNames());
    if (!features.numericNames().equals(numericNames()) || !words.keySet().containsAll(wanted)) {
      Set<String> numbers = new HashSet<>(features.numericNames());
      requireAll(numericNames(), numbers, words.keySet(), "numbers");
      requireAll(wanted, words.keySet(), numbers, "categories or texts");
    }
    return wanted.stream().map(name -> Objects.requireNonNull(words.get(name))).toList();
  }

  private static void requireAll(
      List<String> wanted, Set<String> given, Set<String> ofOtherKind, String kind) {
    List<String> absent = wanted.stream().filter(name -> !given.contains(name)).toList();
    List<String> mistyped = absent.stream().filter(ofOtherKind::contains).toList();
    if (!mistyped.isEmpty()) {
      throw new InputException(
          "the model was trained with %s in %s, but these rows hold something else there; give %s"
              .formatted(kind, Names.quote(mistyped), kind));
    }
    if (!absent.isEmpty()) {
      throw new InputException(
          "the rows lack %d of the model's features: %s; features are matched by name, so add or"
                  .formatted(absent.size(), Names.quote(absent))
              + " rename those columns");
    }
  }
}

package org.latens.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;

/** What is known of some rows apart from their tags: ids, numbers, categories and texts. */
public final class Features {
  private final List<String> ids;
  private final boolean hasIds;
  private final List<String> numericNames;
  private final Matrix numeric;
  private final List<Column.Text> categories;
  private final List<Column.Text> texts;

  private Features(
      List<String> ids,
      boolean hasIds,
      List<String> numericNames,
      Matrix numeric,
      List<Column.Text> categories,
      List<Column.Text> texts) {
    this.ids = ids;
    this.hasIds = hasIds;
    this.numericNames = numericNames;
    this.numeric = numeric;
    this.categories = categories;
    this.texts = texts;
  }

  /** Numeric features named f1, f2 and so on. */
  public static Features of(double[][] rows) {
    return of(Matrix.of(rows));
  }

  /** Numeric features named f1, f2 and so on. */
  public static Features of(Matrix numeric) {
    return of(Names.numbered("f", 1, numeric.columns()), numeric);
  }

  /** Named numeric features. The matrix may have no columns, if texts or categories follow. */
  public static Features of(List<String> names, Matrix numeric) {
    Arguments.sameCount("feature names", names.size(), numeric.columns());
    List<String> rowNumbers = Names.numbered("", 1, numeric.rows());
    return new Features(
        rowNumbers, false, Names.distinct("feature", names), numeric, List.of(), List.of());
  }

  /** Gives each row a distinct id, in place of its number from 1. */
  public Features withIds(List<String> ids) {
    Arguments.sameCount("ids", ids.size(), rows());
    return new Features(Names.distinct("id", ids), true, numericNames, numeric, categories, texts);
  }

  /** Numbers the rows from {@code first}, as for a batch from the middle of a file. */
  public Features withRowNumbersFrom(long first) {
    return new Features(
        Names.numbered("", first, rows()), false, numericNames, numeric, categories, texts);
  }

  /** Sets the categorical features. */
  public Features withCategories(List<Column.Text> columns) {
    return new Features(ids, hasIds, numericNames, numeric, checked(columns, texts), texts);
  }

  /** Sets the free texts, which learners use through TF-IDF. */
  public Features withTexts(List<Column.Text> columns) {
    return new Features(
        ids, hasIds, numericNames, numeric, categories, checked(columns, categories));
  }

  public int rows() {
    return numeric.rows();
  }

  public List<String> ids() {
    return ids;
  }

  /** False if the ids are only row numbers, which a reordering would change. */
  public boolean hasIds() {
    return hasIds;
  }

  public List<String> numericNames() {
    return numericNames;
  }

  public Matrix numeric() {
    return numeric;
  }

  public List<Column.Text> categories() {
    return categories;
  }

  public List<Column.Text> texts() {
    return texts;
  }

  /** The given rows, in the given order, with the ids that they had. */
  public Features selectRows(int[] rows) {
    return new Features(
        Arrays.stream(rows).mapToObj(ids::get).toList(),
        hasIds,
        numericNames,
        numeric.selectRows(rows),
        categories.stream().map(column -> column.selectRows(rows)).toList(),
        texts.stream().map(column -> column.selectRows(rows)).toList());
  }

  private List<Column.Text> checked(List<Column.Text> columns, List<Column.Text> others) {
    if (columns.isEmpty()) {
      return List.of();
    }
    List<String> names = new ArrayList<>(numericNames);
    others.forEach(column -> names.add(column.name()));
    for (Column.Text column : columns) {
      Arguments.sameCount("rows in column \"" + column.name() + "\"", column.rows(), rows());
      names.add(column.name());
    }
    Names.distinct("feature", names);
    return List.copyOf(columns);
  }
}

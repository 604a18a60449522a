package org.latens.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;

/** What is known of some rows apart from their tags: ids, numbers, categories, texts and media. */
public final class Features {
  private final List<String> ids;
  private final boolean hasIds;
  private final List<String> numericNames;
  private final Matrix numeric;
  private final List<Column.Text> categories;
  private final List<Column.Text> texts;
  private final Optional<Media> pictures;
  private final Optional<Media> sounds;

  private Features(
      List<String> ids,
      boolean hasIds,
      List<String> numericNames,
      Matrix numeric,
      List<Column.Text> categories,
      List<Column.Text> texts,
      Optional<Media> pictures,
      Optional<Media> sounds) {
    this.ids = ids;
    this.hasIds = hasIds;
    this.numericNames = numericNames;
    this.numeric = numeric;
    this.categories = categories;
    this.texts = texts;
    this.pictures = pictures;
    this.sounds = sounds;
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
        rowNumbers,
        false,
        Names.distinct("feature", names),
        numeric,
        List.of(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  /** Gives each row a distinct id, in place of its number from 1. */
  public Features withIds(List<String> ids) {
    Arguments.sameCount("ids", ids.size(), rows());
    return new Features(
        Names.distinct("id", ids),
        true,
        numericNames,
        numeric,
        categories,
        texts,
        pictures,
        sounds);
  }

  /** Numbers the rows from {@code first}, as for a batch from the middle of a file. */
  public Features withRowNumbersFrom(long first) {
    return new Features(
        Names.numbered("", first, rows()),
        false,
        numericNames,
        numeric,
        categories,
        texts,
        pictures,
        sounds);
  }

  /** Sets the categorical features. */
  public Features withCategories(List<Column.Text> columns) {
    return new Features(
        ids, hasIds, numericNames, numeric, checked(columns, texts), texts, pictures, sounds);
  }

  /** Sets the free texts, which learners use through TF-IDF. */
  public Features withTexts(List<Column.Text> columns) {
    return new Features(
        ids,
        hasIds,
        numericNames,
        numeric,
        categories,
        checked(columns, categories),
        pictures,
        sounds);
  }

  /** Replaces the numeric features. */
  public Features withNumeric(List<String> names, Matrix values) {
    Arguments.sameCount("feature names", names.size(), values.columns());
    Arguments.sameCount("rows of numbers", values.rows(), rows());
    return new Features(
            ids,
            hasIds,
            Names.distinct("feature", names),
            values,
            List.of(),
            List.of(),
            pictures,
            sounds)
        .withCategories(categories)
        .withTexts(texts);
  }

  /** Gives each row a picture, which learners use through an image encoder. */
  public Features withPictures(Media column) {
    Arguments.sameCount("pictures", column.rows(), rows());
    return new Features(
        ids, hasIds, numericNames, numeric, categories, texts, Optional.of(column), sounds);
  }

  /** Gives each row a sound, for a reviewer to hear. It is no feature. */
  public Features withSounds(Media column) {
    Arguments.sameCount("sounds", column.rows(), rows());
    return new Features(
        ids,
        hasIds,
        numericNames,
        numeric,
        categories,
        texts,
        pictures,
        Optional.of(column.onlyShown()));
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

  public Optional<Media> pictures() {
    return pictures;
  }

  public Optional<Media> sounds() {
    return sounds;
  }

  /** The given rows, in the given order, with the ids that they had. */
  public Features selectRows(int[] rows) {
    return new Features(
        Arrays.stream(rows).mapToObj(ids::get).toList(),
        hasIds,
        numericNames,
        numeric.selectRows(rows),
        categories.stream().map(column -> column.selectRows(rows)).toList(),
        texts.stream().map(column -> column.selectRows(rows)).toList(),
        pictures.map(column -> column.selectRows(rows)),
        sounds.map(column -> column.selectRows(rows)));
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

package org.latens.io.internal;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values behind {@code ReadOptions}; null means "find it". Only a fresh copy is changed. */
public final class Settings implements Cloneable {
  public List<String> labelColumns = List.of();
  public @Nullable String tagColumn;
  public @Nullable Character tagSeparator;
  public @Nullable Path labelFile;
  public @Nullable Integer topLabels;
  public @Nullable String idColumn;
  public List<String> textColumns = List.of();
  public List<String> categoryColumns = List.of();
  public List<String> excluded = List.of();
  public List<String> kept = List.of();
  public List<String> missingValues = List.of();
  public boolean transposed;
  public @Nullable String sheet;
  public @Nullable Character separator;
  public @Nullable Character decimalMark;
  public @Nullable Charset encoding;
  public @Nullable Integer headerLine;
  public @Nullable String featureVariable;
  public @Nullable String candidateVariable;
  public @Nullable String truthVariable;
  public @Nullable Boolean labelsInRows;

  public @Nullable String annotatorColumn;
  public List<String> annotatorColumns = List.of();
  public @Nullable String groupColumn;
  public @Nullable String splitColumn;
  public @Nullable Path embeddings;
  public @Nullable String imageColumn;
  public @Nullable String audioColumn;
  public boolean featuresOptional;

  /** What a model's training file was read with. It counts only where this file leaves a doubt. */
  public @Nullable Settings training;

  /** The columns that a model will look for. */
  public List<String> expected = List.of();

  public Settings copy() {
    try {
      return (Settings) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** The part that also applies to a file of tags beside the data. */
  public Settings forLabelFile() {
    Settings part = new Settings();
    part.labelColumns = labelColumns;
    part.tagColumn = tagColumn;
    part.tagSeparator = tagSeparator;
    part.idColumn = idColumn;
    part.encoding = encoding;
    part.annotatorColumn = annotatorColumn;
    part.annotatorColumns = annotatorColumns;
    part.kept = kept;
    part.missingValues = missingValues;
    return part;
  }
}

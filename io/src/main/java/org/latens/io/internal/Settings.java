package org.latens.io.internal;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values behind {@code ReadOptions}; null means "find it". Only a fresh copy is changed. */
public final class Settings {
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

  public Settings copy() {
    Settings copy = new Settings();
    copy.labelColumns = labelColumns;
    copy.tagColumn = tagColumn;
    copy.tagSeparator = tagSeparator;
    copy.labelFile = labelFile;
    copy.topLabels = topLabels;
    copy.idColumn = idColumn;
    copy.textColumns = textColumns;
    copy.categoryColumns = categoryColumns;
    copy.excluded = excluded;
    copy.kept = kept;
    copy.missingValues = missingValues;
    copy.transposed = transposed;
    copy.sheet = sheet;
    copy.separator = separator;
    copy.decimalMark = decimalMark;
    copy.encoding = encoding;
    copy.headerLine = headerLine;
    copy.featureVariable = featureVariable;
    copy.candidateVariable = candidateVariable;
    copy.truthVariable = truthVariable;
    copy.labelsInRows = labelsInRows;
    return copy;
  }

  /** The part that also applies to a file of tags beside the data. */
  Settings forLabelFile() {
    Settings part = new Settings();
    part.labelColumns = labelColumns;
    part.tagColumn = tagColumn;
    part.tagSeparator = tagSeparator;
    part.idColumn = idColumn;
    part.encoding = encoding;
    part.missingValues = missingValues;
    return part;
  }
}

package org.latens.options.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.Message;
import org.latens.core.internal.Names;
import org.latens.io.ReadOptions;
import picocli.CommandLine.Option;

/** Options that say where a file keeps its tags and features. */
public final class TagOptions {
  @OnSpark
  @Option(
      names = "--labels",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "The 0/1 columns that hold the tags: a,b,c or 'tag_*'.")
  public List<String> labelColumns = new ArrayList<>();

  @OnSpark("It may hold arrays.")
  @Option(
      names = "--tags",
      paramLabel = "COLUMN",
      description = "One column of delimited tag names (default: one named tags or labels).")
  public @Nullable String tagColumn;

  @OnSpark
  @Option(
      names = "--tag-separator",
      paramLabel = "C",
      description =
          "What separates the tags in a cell (a character, tab or space; default: detected).")
  public @Nullable String tagSeparator;

  @Option(
      names = "--label-file",
      paramLabel = "FILE",
      description = "A Mulan XML file, or a table of id,tag lines.")
  private @Nullable Path labelFile;

  @OnSpark
  @Option(
      names = "--top-labels",
      paramLabel = "N",
      description =
          "Keep the N most frequent labels and the rows that have one"
              + " (1 or more; default: all).")
  public @Nullable Integer topLabels;

  @OnSpark
  @Option(
      names = "--text",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "Columns of free text.")
  public List<String> textColumns = new ArrayList<>();

  @Option(
      names = "--group",
      paramLabel = "COLUMN",
      description =
          "Rows with the same value here, such as a patient's, share a fold. It is no feature.")
  private @Nullable String groupColumn;

  @Option(
      names = "--embeddings",
      paramLabel = "FILE",
      description = "A .npy file with a vector for each row of the table, used beside its columns.")
  private @Nullable Path embeddings;

  @Option(
      names = "--image",
      paramLabel = "COLUMN",
      description =
          "Paths of pictures, relative to the table; or their bytes, as in a Hugging Face Parquet file.")
  private @Nullable String imageColumn;

  @Option(
      names = "--mat-features",
      paramLabel = "NAME",
      description = "The MATLAB variable with the features (default: data).")
  private @Nullable String featureVariable;

  @Option(
      names = "--mat-candidates",
      paramLabel = "NAME",
      description = "The MATLAB variable with the candidate tags (default: detected).")
  private @Nullable String candidateVariable;

  @Option(
      names = "--mat-truth",
      paramLabel = "NAME",
      description = "The MATLAB variable with the true labels (default: target).")
  private @Nullable String truthVariable;

  @Option(
      names = "--mat-labels-in",
      paramLabel = "rows|columns",
      description =
          "How a square MATLAB label matrix lies (rows or columns; default: by its shape).")
  private @Nullable String labelLayout;

  @OnSpark(only = true)
  @Option(
      names = "--features",
      paramLabel = "COLUMN",
      description =
          "A column of vectors or arrays (default: one named features, else all columns).")
  public @Nullable String features;

  public ReadOptions applyTo(ReadOptions base) {
    ReadOptions options = applyExceptTopLabels(base);
    return topLabels == null ? options : options.withTopLabels(topLabels);
  }

  /** A study cuts the labels itself, by the truth. */
  public ReadOptions applyExceptTopLabels(ReadOptions base) {
    ReadOptions options = base.withLabelColumns(labelColumns).withTextColumns(textColumns);
    options = tagColumn == null ? options : options.withTagColumn(tagColumn);
    options = groupColumn == null ? options : options.withGroupColumn(groupColumn);
    options = embeddings == null ? options : options.withEmbeddings(embeddings);
    options = imageColumn == null ? options : options.withImageColumn(imageColumn);
    options = labelFile == null ? options : options.withLabelFile(labelFile);
    options = featureVariable == null ? options : options.withFeatureVariable(featureVariable);
    options =
        candidateVariable == null ? options : options.withCandidateVariable(candidateVariable);
    options = truthVariable == null ? options : options.withTruthVariable(truthVariable);
    if (tagSeparator != null) {
      options =
          options.withTagSeparator(
              TableOptions.character(Message.of("`tagSeparator`"), tagSeparator));
    }
    if (labelLayout != null) {
      boolean inRows =
          Names.require(Message.of("`labelLayout`"), labelLayout, List.of("rows", "columns")) == 0;
      options =
          options.withLabelLayout(
              inRows
                  ? ReadOptions.LabelLayout.LABELS_IN_ROWS
                  : ReadOptions.LabelLayout.LABELS_IN_COLUMNS);
    }
    return options;
  }
}

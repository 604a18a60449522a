package org.latens.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.io.internal.Labelled;
import org.latens.io.internal.Selection;

/** The tagged rows of a file. True labels, if it has them, stay apart from the data. Immutable. */
public final class LabelFile {
  private final Selection selection;
  private final Labelled selected;

  LabelFile(Selection selection) {
    this.selection = selection;
    this.selected = selection.selected();
  }

  /** The features and candidate tags: all that a learner may see. */
  public TaggedData data() {
    return TaggedData.of(selected.features(), selected.candidates());
  }

  /** The true labels, if the file holds them as well as candidates. They are for scoring only. */
  public Optional<LabelSets> truth() {
    return Optional.ofNullable(selected.truth());
  }

  /**
   * Writes the input as CSV with only the {@code kept} tags, and leaves the stream open. A table
   * keeps its columns, cell text and tag layout. Rows and labels that {@link
   * ReadOptions#withTopLabels} set aside are written unchanged.
   *
   * @param kept sets with the rows and labels of {@link #data()}
   */
  public void writeCleaned(LabelSets kept, OutputStream out) throws IOException {
    throw new UnsupportedOperationException();
  }

  /**
   * Saves the rows and labels of {@link #data()} with other candidates, whole or not at all. The
   * extension decides the format: .csv, .tsv, .arff, .svm or .mat. A .mat file also holds the
   * truth, which is {@link #truth()} or else the candidates that were read.
   */
  public void writeWithCandidates(LabelSets candidates, Path file, Monitor monitor)
      throws IOException {
    throw new UnsupportedOperationException();
  }
}

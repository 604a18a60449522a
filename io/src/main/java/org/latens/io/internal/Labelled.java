package org.latens.io.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;

/**
 * Everything that a reader found in a file of tagged rows.
 *
 * @param rewriter present if the file is a table that can be written again in its own layout
 * @param ratings empty unless there was a line for each
 * @param groups a value for each row, if a column of them was named
 * @param split the same for the part of the data that each row is in
 * @param answers by row: whether a reviewer accepted its one tag
 */
public record Labelled(
    Features features,
    LabelSets candidates,
    @Nullable LabelSets truth,
    @Nullable Rewriter rewriter,
    List<Rating> ratings,
    Column.@Nullable Text groups,
    Column.@Nullable Text split,
    Map<Integer, Boolean> answers) {

  public Labelled(Features features, LabelSets candidates, @Nullable LabelSets truth) {
    this(features, candidates, truth, null, List.of(), null, null, Map.of());
  }

  public Labelled withFeatures(Features others) {
    return new Labelled(others, candidates, truth, rewriter, ratings, groups, split, answers);
  }

  public Labelled withTags(LabelSets sets, List<Rating> rated) {
    return new Labelled(features, sets, truth, rewriter, rated, groups, split, answers);
  }

  public Labelled withAnswers(Map<Integer, Boolean> others) {
    return new Labelled(features, candidates, truth, rewriter, ratings, groups, split, others);
  }

  /** Joins a matrix of features to the tags in another file. */
  public interface Joiner {
    Labelled join(Features features, Source tags) throws IOException;
  }

  /** Copies a table with other tags. */
  public interface Rewriter {
    /** The separator that suits a .csv copy. */
    char separator();

    /**
     * Writes the given rows, which ascend. {@code tags} has a set for each of them; a label that it
     * does not name is left out.
     */
    void write(int[] rows, LabelSets tags, char separator, OutputStream out) throws IOException;

    /** The first few columns that hold no tags and are wanted by name, as text in all rows. */
    List<Column.Text> columns(Predicate<String> wanted, int most);

    /** The columns that the reader was told to leave out, or that say whose rating a line is. */
    Set<String> privateColumns();

    /** The same, but where a row has a line for each rating, each gets all the row's tags. */
    Rewriter asConsensus();

    /** The extension of the file's own format, if that is JSON or Parquet. */
    Optional<String> ownFormat();

    /** As {@link #write}, in {@link #ownFormat}. */
    void writeInOwnFormat(int[] rows, LabelSets tags, OutputStream out) throws IOException;
  }
}

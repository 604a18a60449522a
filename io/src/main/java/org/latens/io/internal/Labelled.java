package org.latens.io.internal;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.LabelSets;

/**
 * Everything that a reader found in a file of tagged rows.
 *
 * @param rewriter present if the file is a table that can be written again in its own layout
 */
public record Labelled(
    Features features,
    LabelSets candidates,
    @Nullable LabelSets truth,
    @Nullable Rewriter rewriter) {

  /** Copies a table with other tags. */
  public interface Rewriter {
    /** The separator that suits a .csv copy. */
    char separator();

    /**
     * Writes the given rows, which ascend. {@code tags} has a set for each of them; a label that it
     * does not name is left out.
     */
    void write(int[] rows, LabelSets tags, char separator, OutputStream out) throws IOException;
  }
}

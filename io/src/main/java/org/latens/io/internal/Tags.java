package org.latens.io.internal;

import java.util.List;
import org.latens.core.LabelSets;

/**
 * Label sets without features.
 *
 * @param ids one for each set; empty if the file has none
 * @param pairs whether the file had a line for each tag, and so none for a row without tags
 * @param ratings empty unless the file had a line for each
 */
public record Tags(LabelSets sets, List<String> ids, boolean pairs, List<Rating> ratings) {
  public Tags(LabelSets sets, List<String> ids, boolean pairs) {
    this(sets, ids, pairs, List.of());
  }

  /** The truth if there is one, else the candidates. */
  public static Tags of(Labelled file) {
    LabelSets truth = file.truth();
    return new Tags(
        truth == null ? file.candidates() : truth,
        file.features().hasIds() ? file.features().ids() : List.of(),
        false);
  }
}

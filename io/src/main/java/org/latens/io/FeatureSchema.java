package org.latens.io;

import java.util.List;
import java.util.Optional;
import org.latens.core.internal.Names;
import org.latens.io.internal.Wanted;

/** The names and kinds of the features that a model needs. Immutable. */
public final class FeatureSchema {
  private final Wanted wanted;

  private FeatureSchema(Wanted wanted) {
    this.wanted = wanted;
  }

  /** The names of the numeric, the categorical and the free-text features. */
  public static FeatureSchema of(
      List<String> numeric, List<String> categories, List<String> texts) {
    return new FeatureSchema(
        new Wanted(
            numeric instanceof Names.Numbered ? numeric : List.copyOf(numeric),
            List.copyOf(categories),
            List.copyOf(texts)));
  }

  /**
   * With pictures. They are in the column that the options name, or in this one, or in the only
   * column that holds any.
   */
  public FeatureSchema withPictures(String column) {
    return new FeatureSchema(
        new Wanted(wanted.numeric(), wanted.categories(), wanted.texts(), Optional.of(column)));
  }

  Wanted wanted() {
    return wanted;
  }
}

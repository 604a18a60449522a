package org.latens.export;

import java.util.Map;
import java.util.Optional;
import org.latens.core.internal.Names;
import org.latens.labels.Cleaning;

/** What a reviewer is told of a given tag, besides its probability. */
final class Advice {
  private final Cleaning cleaning;
  private final Map<String, Integer> labels;

  Advice(Cleaning cleaning) {
    this.cleaning = cleaning;
    this.labels = Names.positions(cleaning.data().candidates().names());
  }

  /** Among a row's ratings, the consensus replaces the others and has no replacement itself. */
  Optional<Cleaning.Tag> replacement(Cleaning.Tag tag) {
    return cleaning.replacement(tag.row()).filter(other -> !other.label().equals(tag.label()));
  }

  String reason(Cleaning.Tag tag) {
    return cleaning.reason(tag.row(), labels.getOrDefault(tag.label(), -1));
  }
}

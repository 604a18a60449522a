package org.latens.export;

import java.util.Objects;
import org.latens.core.Column;
import org.latens.labels.Duplicates;

/** The part of the data, such as train or test, that each row is in. */
record Split(Column.Text parts) {
  String of(int row) {
    return Objects.requireNonNullElse(parts.get(row), "");
  }

  boolean isCrossedBy(Duplicates.Group group) {
    return group.rows().stream().map(this::of).distinct().count() > 1;
  }

  long crossings(Duplicates duplicates) {
    return duplicates.groups().stream().filter(this::isCrossedBy).count();
  }
}

package org.latens.export;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.latens.core.Notice;
import org.latens.core.internal.AtomicFile;

/** What one kind of result puts in its folder. */
interface ResultFiles {
  /** The summary's {@code result}, such as "network". */
  String kind();

  /** The files by name, apart from the summary and the report. */
  Map<String, AtomicFile.Content> files();

  /** The results that have folders of their own inside this one, by those folders' names. */
  default Map<String, ResultFolder> parts() {
    return Map.of();
  }

  /** The result's own entries in the summary. */
  Map<String, Object> summary();

  default List<Notice> notices() {
    return List.of();
  }

  /** Notices about the request for these files, which no monitor has heard yet. */
  default List<Notice> warnings() {
    return List.of();
  }

  Optional<Page> page();
}

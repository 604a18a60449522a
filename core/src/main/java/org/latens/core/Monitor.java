package org.latens.core;

/** Hears what a job has to say while it runs. Calls may come from any of the job's threads. */
@FunctionalInterface
public interface Monitor {
  /** Ignores everything. */
  Monitor SILENT = message -> {};

  /** A choice that was made for the user, or a warning about the data. */
  void notice(String message);

  /** The same as a value. */
  default void notice(Notice notice) {
    notice(notice.toString());
  }

  /** Says that {@code done} of a stage's {@code total} steps are finished. */
  default void progress(String stage, long done, long total) {}
}

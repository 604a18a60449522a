package org.latens.core;

/** Hears what a job has to say while it runs. Calls may come from any of the job's threads. */
@FunctionalInterface
public interface Monitor {
  /** Ignores everything. */
  Monitor SILENT = notice -> {};

  /** A warning, a choice that was made for the user, or a routine account of the work. */
  void notice(Notice notice);

  /** Says that {@code done} of a stage's {@code total} steps are finished. */
  default void progress(String stage, long done, long total) {}
}

package org.latens.export.internal;

import java.util.function.UnaryOperator;
import org.latens.core.internal.AtomicFile;

/**
 * What the command line and the review folder add to a result, and a library user has no need of.
 * They reach it through {@link Amend}. Each method returns a changed copy.
 */
public abstract class Amendable<T> {
  /** Records how long reading and fitting took. The time of writing is measured. */
  protected abstract T withSeconds(double read, double fit);

  /** Spells the settings in the notices so far, for users who know them by other names. */
  protected abstract T withSettingsSpelt(UnaryOperator<String> spelling);

  /** Adds a file, under a plain name that the result does not use, to the same write. */
  protected abstract T withFile(String name, AtomicFile.Content content);

  /**
   * Says that this result holds all that was typed into the folder's file of that name when it had
   * that content, so that it can be replaced without a copy.
   *
   * @param sha256 in lower-case hexadecimal
   */
  protected abstract T withAbsorbed(String name, String sha256);
}

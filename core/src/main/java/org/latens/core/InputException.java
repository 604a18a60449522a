package org.latens.core;

/**
 * Data or a setting that Latens cannot use. The message names the place, cause and remedy. A name
 * in backticks is a setting or an argument: `topLabels` is what {@code withTopLabels} sets.
 */
public final class InputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}

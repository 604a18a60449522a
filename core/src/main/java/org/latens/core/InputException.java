package org.latens.core;

import org.jspecify.annotations.Nullable;

/** Data or a setting that Latens cannot use. The message names the place, cause and remedy. */
public final class InputException extends IllegalArgumentException {
  private static final long serialVersionUID = 2;

  private final Message message;

  /** With a text that names no setting. */
  public InputException(String text) {
    this(Message.plain(text));
  }

  public InputException(String text, Throwable cause) {
    this(Message.plain(text), cause);
  }

  public InputException(Message message) {
    super(message.toString());
    this.message = message;
  }

  public InputException(Message message, Throwable cause) {
    super(message.toString(), cause);
    this.message = message;
  }

  /** With a template, as {@link Message#of} takes it. */
  public static InputException of(String template, @Nullable Object... arguments) {
    return new InputException(Message.of(template, arguments));
  }

  /** {@link #getMessage} with the settings that it names. */
  public Message message() {
    return message;
  }
}

package org.latens.labels.image;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What was made of a picture, or else why nothing could be. One bad picture ends no job. */
public final class Decoded<T> {
  private final @Nullable T value;
  private final @Nullable String problem;

  private Decoded(@Nullable T value, @Nullable String problem) {
    this.value = value;
    this.problem = problem;
  }

  public static <T> Decoded<T> of(T value) {
    return new Decoded<>(Objects.requireNonNull(value), null);
  }

  /** The problem follows the picture's name in a sentence, as "is missing" does. */
  public static <T> Decoded<T> failed(String problem) {
    return new Decoded<>(null, Objects.requireNonNull(problem));
  }

  public Optional<T> value() {
    return Optional.ofNullable(value);
  }

  /** Present exactly if the value is not. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** The next step's result, or this one's problem. */
  public <R> Decoded<R> then(Function<T, Decoded<R>> step) {
    return value == null ? new Decoded<>(null, problem) : step.apply(value);
  }
}

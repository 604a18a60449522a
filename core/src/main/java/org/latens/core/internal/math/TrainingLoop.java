package org.latens.core.internal.math;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.latens.core.Monitor;

/**
 * Trains round by round until the held-out loss has stopped falling, and keeps the best round.
 *
 * @param leastRounds it never gives up before this many rounds
 * @param patience it gives up after this many rounds in a row without a gain
 */
public record TrainingLoop(String stage, int leastRounds, int mostRounds, int patience, Gain gain) {
  /** Says whether a round's loss is progress on the least so far. */
  @FunctionalInterface
  public interface Gain {
    boolean test(double loss, double least);

    /** Progress is a fall by more than this share. */
    static Gain above(double share) {
      return (loss, least) -> loss < least * (1 - share);
    }
  }

  /**
   * What a round left.
   *
   * @param position how far training has come: an epoch, or a penalty on a path
   * @param state makes a lasting copy; it is called at once, and only for a round that is kept
   */
  public record Round<T>(double position, double loss, Supplier<T> state) {}

  /** The kept round, and the positions and losses of all rounds. */
  public record Result<T>(
      T state, double position, double loss, List<Double> positions, List<Double> losses) {}

  /** Rounds count from 0. If none has less loss than {@code start}, that one is the result. */
  public <T> Result<T> run(Round<T> start, IntFunction<Round<T>> train, Monitor monitor) {
    List<Double> positions = new ArrayList<>();
    List<Double> losses = new ArrayList<>();
    Round<T> best = start;
    T state = start.state().get();
    for (int number = 0, idle = 0;
        number < mostRounds && (number < leastRounds || idle < patience);
        number++) {
      monitor.progress(stage, number, mostRounds);
      Round<T> round = train.apply(number);
      positions.add(round.position());
      losses.add(round.loss());
      boolean gains = gain.test(round.loss(), best.loss());
      idle = gains ? 0 : idle + 1;
      if (gains || round.loss() < best.loss()) {
        best = round;
        state = round.state().get();
      }
    }
    monitor.progress(stage, mostRounds, mostRounds);
    return new Result<>(state, best.position(), best.loss(), positions, losses);
  }

  /** The same from a state that any round beats. */
  public <T> Result<T> from(T state, IntFunction<Round<T>> train, Monitor monitor) {
    return run(new Round<>(0, Double.POSITIVE_INFINITY, () -> state), train, monitor);
  }
}

package org.latens.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.InputException;

class ParallelTest {
  @Test
  void nestedCallsRunEveryTaskOnce() {
    int[] visits = new int[40 * 50];
    Parallel.forEach(
        3, 40, outer -> Parallel.forEach(3, 50, inner -> visits[50 * outer + inner]++));
    assertThat(visits).containsOnly(1);
  }

  @Test
  void resultsKeepTheOrderOfTheirTasks() {
    assertThat(Parallel.map(4, 100, index -> index))
        .isEqualTo(IntStream.range(0, 100).boxed().toList());
  }

  @Test
  void tasksRunAtTheSameTime() {
    CountDownLatch bothStarted = new CountDownLatch(2);
    assertThat(Parallel.map(7, 2, index -> meet(bothStarted))).containsOnly(true);
  }

  @Test
  void theFirstFailingTaskIsTheOneReported() {
    assertThatThrownBy(
            () ->
                Parallel.forEach(
                    4,
                    100,
                    index -> {
                      if (index >= 17) {
                        throw new InputException("task " + index);
                      }
                    }))
        .isInstanceOf(InputException.class)
        .hasMessage("task 17");
  }

  private static boolean meet(CountDownLatch latch) {
    latch.countDown();
    try {
      return latch.await(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}

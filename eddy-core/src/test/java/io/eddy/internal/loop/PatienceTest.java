package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PatienceTest {
  private final Patience patience = new Patience();

  private int tasksUntilItRemains() {
    int tasks = 0;
    for (; !patience.remains(); tasks++) patience.earn(1);
    return tasks;
  }

  @Test
  void aFewTasksEarnNoWait() {
    assertThat(tasksUntilItRemains()).isEqualTo(40);
  }

  @Test
  void theLongestStreamEarnsOnlyAShortWait() {
    patience.earn(1_000_000);
    patience.spend(MICROSECONDS.toNanos(50), 0);
    assertThat(patience.remains()).isFalse();
  }

  @Test
  void aWaitThatBringsTasksIsFree() {
    patience.earn(40);
    patience.spend(MICROSECONDS.toNanos(100), 50);
    assertThat(patience.remains()).isTrue();
  }

  @Test
  void aTimeSliceLostToAStrangerMustBeEarnedBack() {
    patience.earn(40);
    patience.spend(MILLISECONDS.toNanos(3), 0);
    assertThat(tasksUntilItRemains()).isEqualTo(60_000);
  }
}

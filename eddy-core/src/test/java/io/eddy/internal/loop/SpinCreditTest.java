package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpinCreditTest {
  private final SpinCredit spinCredit = new SpinCredit();

  private int tasksUntilItRemains() {
    int tasks = 0;
    for (; !spinCredit.remains(); tasks++) spinCredit.earn(1);
    return tasks;
  }

  @Test
  void aFewTasksEarnNoWait() {
    assertThat(tasksUntilItRemains()).isEqualTo(40);
  }

  @Test
  void theLongestStreamEarnsOnlyAShortWait() {
    spinCredit.earn(1_000_000);
    spinCredit.spend(MICROSECONDS.toNanos(50), 0);
    assertThat(spinCredit.remains()).isFalse();
  }

  @Test
  void aWaitThatBringsTasksIsFree() {
    spinCredit.earn(40);
    spinCredit.spend(MICROSECONDS.toNanos(100), 50);
    assertThat(spinCredit.remains()).isTrue();
  }

  @Test
  void aTimeSliceLostToAnotherThreadMustBeEarnedBack() {
    spinCredit.earn(40);
    spinCredit.spend(MILLISECONDS.toNanos(3), 0);
    assertThat(tasksUntilItRemains()).isEqualTo(60_000);
  }
}

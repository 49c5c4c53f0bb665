package io.eddy.util;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class HashedWheelTimerTest {
  @Test
  void runsInOrderCancelsAndReturnsWhatNeverRan() throws Exception {
    var timer = new HashedWheelTimer();
    BlockingQueue<Timeout> fired = new LinkedBlockingQueue<>();
    Timeout distant = timer.newTimeout(fired::add, 1, DAYS);
    Timeout cancelled = timer.newTimeout(fired::add, 1, HOURS);
    Timeout first = timer.newTimeout(fired::add, 1, MILLISECONDS);
    Timeout second = timer.newTimeout(fired::add, 5, MILLISECONDS);
    assertThat(cancelled.cancel()).isTrue();
    assertThat(List.of(fired.take(), fired.take())).containsExactly(first, second);
    assertThat(first.isExpired() && !first.cancel()).isTrue();
    assertThat(timer.pendingTimeouts()).isEqualTo(1);
    assertThat(timer.stop()).containsExactly(distant);
    assertThat(distant.isCancelled()).isTrue();
    assertThatThrownBy(() -> timer.newTimeout(fired::add, 1, SECONDS))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aLimitAndAnExecutorForTheTasksAreKept() throws Exception {
    BlockingQueue<Runnable> handedOver = new LinkedBlockingQueue<>();
    var limited = new HashedWheelTimer(Thread::new, 1, SECONDS, 8, false, 1, handedOver::add);
    try {
      Timeout only = limited.newTimeout(_ -> {}, 1, HOURS);
      assertThatThrownBy(() -> limited.newTimeout(_ -> {}, 1, HOURS))
          .hasMessageContaining("limit of 1");
      only.cancel();
      BlockingQueue<Thread> ranOn = new LinkedBlockingQueue<>();
      limited.newTimeout(_ -> ranOn.add(Thread.currentThread()), 0, SECONDS);
      handedOver.take().run();
      assertThat(ranOn).containsExactly(Thread.currentThread());
    } finally {
      limited.stop();
    }
  }
}

package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class VirtualThreadShutdownTest {
  private final AtomicLong now = new AtomicLong();
  private final Semaphore clockReads = new Semaphore(0);
  private final VirtualThreadEventExecutorGroup group =
      new VirtualThreadEventExecutorGroup(() -> {
        clockReads.release();
        return now.get();
      });

  @Test
  void closeInterruptsNothingWhileTasksKeepFinishing() {
    List<Future<?>> tasks = queueOneSecondTasks(20);
    group.close();
    assertThat(tasks).allMatch(Future::isSuccess);
  }

  @Test
  void aTimeoutInterruptsAlthoughTasksKeepFinishing() {
    List<Future<?>> tasks = queueOneSecondTasks(20);
    group.shutdownGracefully(0, 15, SECONDS).syncUninterruptibly();
    assertThat(tasks.subList(0, 14)).allMatch(Future::isSuccess);
    assertThat(tasks.getLast().cause()).isInstanceOf(InterruptedException.class);
  }

  @Test
  void stuckTasksAreInterruptedAfterFifteenSecondsAndRejectionsAreNoProgress() throws Exception {
    EventExecutor executor = group.next();
    Future<?> first = executor.submit(this::block);
    Future<?> second = executor.submit(this::block);
    group.shutdown();
    for (int i = 0; i < 14; i++) {
      takeOneSecond();
      assertThatThrownBy(() -> group.execute(() -> {}))
          .isInstanceOf(RejectedExecutionException.class);
    }
    assertThat(first.isDone()).isFalse();
    now.addAndGet(SECONDS.toNanos(1));
    assertThat(group.terminationFuture().await(30, SECONDS)).isTrue();
    assertThat(first.cause()).isInstanceOf(InterruptedException.class);
    assertThat(second.cause()).isInstanceOf(InterruptedException.class);
  }

  @Test
  void aTaskThatKeepsSubmittingItselfDoesNotKeepTheGroupOpen() throws Exception {
    repeat(group.next());
    assertThat(group.shutdownGracefully().await(30, SECONDS)).isTrue();
    assertThat(now).hasValueBetween(SECONDS.toNanos(15), SECONDS.toNanos(16));
  }

  private void repeat(EventExecutor executor) {
    executor.submit(() -> {
      takeOneSecond();
      repeat(executor);
      return null;
    });
  }

  private List<Future<?>> queueOneSecondTasks(int count) {
    EventExecutor executor = group.next();
    List<Future<?>> tasks = new ArrayList<>();
    for (int i = 0; i < count; i++) tasks.add(executor.submit(this::takeOneSecond));
    return tasks;
  }

  private Void takeOneSecond() throws InterruptedException {
    awaitShutdownCheck();
    now.addAndGet(SECONDS.toNanos(1));
    awaitShutdownCheck();
    return null;
  }

  /** A shutdown reads the clock once for each check, and once more at its start. */
  private void awaitShutdownCheck() throws InterruptedException {
    clockReads.drainPermits();
    clockReads.acquire(3);
  }

  private Void block() throws InterruptedException {
    new CountDownLatch(1).await();
    return null;
  }
}

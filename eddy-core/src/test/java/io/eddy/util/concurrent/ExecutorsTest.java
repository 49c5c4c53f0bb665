package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutorsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 8})
  void membersTakeTurnsEvenUnderContention(int size) {
    try (var group = new DefaultEventExecutorGroup(size)) {
      List<EventExecutor> members = new ArrayList<>();
      group.forEach(members::add);
      for (int i = 0; i < 3 * size; i++)
        assertThat((Object) group.next()).isSameAs(members.get(i % size));
      Map<EventExecutor, Long> picks =
          IntStream.range(0, 10_000 * size)
              .parallel()
              .mapToObj(_ -> group.next())
              .collect(Collectors.groupingBy(member -> member, Collectors.counting()));
      assertThat(picks.values()).hasSize(size).containsOnly(10_000L);
    }
  }

  @Test
  void aGroupRunsTasksAndTimersOnNamedThreads() throws Exception {
    try (var group = new DefaultEventExecutorGroup(2, new DefaultThreadFactory("work", true))) {
      assertThat(group.submit(Thread::currentThread).get())
          .matches(Thread::isDaemon)
          .extracting(Thread::getName)
          .asString()
          .matches("work-\\d+-1");
      assertThat(group.schedule(() -> Thread.currentThread().getName(), 1, MILLISECONDS).get())
          .matches("work-\\d+-2");
      assertThat(group.<String>invokeAny(List.of(() -> "any"))).isEqualTo("any");
    }
  }

  @Test
  void theGlobalExecutorsThreadEndsAndComesBack() throws Exception {
    GlobalEventExecutor global = GlobalEventExecutor.INSTANCE;
    Thread first = global.schedule(Thread::currentThread, 1, MILLISECONDS).get();
    assertThat(global.awaitInactivity(20, SECONDS)).isTrue();
    assertThat(global.submit(() -> global.inEventLoop() && Thread.currentThread() != first).get())
        .isTrue();
    assertThat(global.shutdownGracefully().cause())
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void theImmediateExecutorRunsEndlessNestingOnAShallowStack() {
    var left = new AtomicInteger(200_000);
    ImmediateEventExecutor.INSTANCE.execute(
        new Runnable() {
          @Override
          public void run() {
            if (left.decrementAndGet() > 0) ImmediateEventExecutor.INSTANCE.execute(this);
          }
        });
    assertThat(left).hasValue(0);
  }

  @Test
  void oneOfManyProducersWakesASleeperAndALazyTaskDoesNot() {
    var queue = new TaskQueue();
    Runnable task = () -> {};
    assertThat(queue.claimWakeup(task)).isFalse();
    assertThat(queue.trySleep()).isTrue();
    assertThat(queue.claimWakeup((AbstractEventExecutor.LazyRunnable) () -> {})).isFalse();
    assertThat(
            IntStream.range(0, 1000)
                .parallel()
                .filter(_ -> queue.offer(task) && queue.claimWakeup(task))
                .count())
        .isEqualTo(1);
    assertThat(queue.trySleep()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBusyGroupThatIsShutDownRejectsAtOnce(boolean virtual) throws Exception {
    EventExecutorGroup group =
        virtual ? new VirtualThreadEventExecutorGroup() : new DefaultEventExecutorGroup(1);
    var result = new CompletableFuture<Integer>();
    Future<Integer> running = group.submit(result::join);
    group.shutdown();
    boolean wasShutDown = group.isShutdown();
    Throwable refusal = catchThrowable(() -> group.execute(() -> {}));
    result.complete(1);
    group.terminationFuture().sync();
    assertThat(wasShutDown).isTrue();
    assertThat(refusal).isInstanceOf(RejectedExecutionException.class);
    assertThat(running.get()).isOne();
  }
}

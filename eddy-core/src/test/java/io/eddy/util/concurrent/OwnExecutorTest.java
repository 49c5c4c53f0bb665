package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** Subclasses that write their own loop. */
class OwnExecutorTest {
  private final Queue<String> events = new ConcurrentLinkedQueue<>();

  @Test
  void aLoopThatTakesTasksRunsTimersHooksAndItsCleanup() throws Exception {
    var executor =
        new SingleThreadEventExecutor(null, new DefaultThreadFactory("own"), true) {
          @Override
          protected void run() {
            do {
              Runnable task = takeTask();
              if (task == null) continue;
              runTask(task);
              updateLastExecutionTime();
            } while (!confirmShutdown());
            events.add("returned");
          }

          @Override
          protected void cleanup() {
            events.add("cleanup");
          }
        };
    executor.addShutdownHook(() -> events.add("hook"));
    assertThat(executor.schedule(() -> executor.inEventLoop(), 1, MILLISECONDS).get()).isTrue();
    executor.scheduleAtFixedRate(() -> {}, 0, 1, MILLISECONDS);
    executor.execute(() -> events.add("task"));
    executor.shutdownGracefully(20, Long.MAX_VALUE, MILLISECONDS).sync();
    assertThat(events).containsExactly("task", "hook", "returned", "cleanup");
  }

  @Test
  void aLoopWithItsOwnWaitIsWokenForTasksAndThroughAQuietPeriod() throws Exception {
    var signal = new Semaphore(0);
    var executor =
        new SingleThreadEventExecutor(null, new DefaultThreadFactory("own"), false) {
          @Override
          protected void run() {
            do {
              signal.acquireUninterruptibly();
              runAllTasks();
            } while (!confirmShutdown());
          }

          @Override
          protected void wakeup(boolean inEventLoop) {
            if (!inEventLoop) signal.release();
          }
        };
    for (int i = 0; i < 100; i++) assertThat(executor.submit(() -> 1).get()).isOne();
    executor.shutdownGracefully(20, Long.MAX_VALUE, MILLISECONDS).sync();
    assertThat(executor.isTerminated()).isTrue();
  }
}

package io.eddy.benchmarks.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.EventLoop;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.util.concurrent.DefaultThreadFactory;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * {@code LoopTrials DRIVER} runs the trial that each line of its input names, and prints its cost.
 */
public final class LoopTrials {
  private static final int BURSTS = 1_000;
  private static final int BURST_TASKS = 1_000;
  private static final int PENDING_TIMEOUTS = 100_000;
  private static final int RESETS_OF_EACH = 5;
  private static final long SHORT_DELAY_NANOS = 200_000;

  private final EventLoop loop;

  /** Owned by the loop. */
  private long tasksRun;

  private LoopTrials(String driver) {
    var daemons = new DefaultThreadFactory("loop", true);
    loop = new MultiThreadIoEventLoopGroup(1, daemons, Drivers.factory(driver, () -> false)).next();
  }

  public static void main(String[] args) throws Exception {
    var trials = new LoopTrials(args[0]);
    for (String name = IO.readln(); name != null; name = IO.readln()) IO.println(trials.run(name));
  }

  private double run(String name) throws Exception {
    return switch (name) {
      case "task" -> nanosForTaskFromOutside();
      case "timer-reset" -> loop.submit(this::nanosForTimeoutReset).get();
      case "timer-lateness" -> medianMicrosLate();
      default -> throw new IllegalArgumentException("There is no trial " + name);
    };
  }

  private double nanosForTaskFromOutside() throws Exception {
    Runnable count = () -> tasksRun++;
    Callable<Long> takeCount =
        () -> {
          long taken = tasksRun;
          tasksRun = 0;
          return taken;
        };
    long began = System.nanoTime();
    for (int burst = 0; burst < BURSTS; burst++) {
      for (int task = 0; task < BURST_TASKS; task++) loop.execute(count);
      long run = loop.submit(takeCount).get();
      if (run != BURST_TASKS) throw new IllegalStateException(run + " tasks of a burst ran");
    }
    return (double) (System.nanoTime() - began) / (BURSTS * BURST_TASKS);
  }

  /** Replaces timeouts oldest first, as a client does when replies come in order. */
  private double nanosForTimeoutReset() {
    Runnable expire = () -> {};
    var timeouts = new Future<?>[PENDING_TIMEOUTS];
    for (int i = 0; i < timeouts.length; i++) timeouts[i] = loop.schedule(expire, 30, SECONDS);
    long began = System.nanoTime();
    for (int pass = 0; pass < RESETS_OF_EACH; pass++) {
      for (int i = 0; i < timeouts.length; i++) {
        if (!timeouts[i].cancel(false))
          throw new IllegalStateException("A timeout was not pending");
        timeouts[i] = loop.schedule(expire, 30, SECONDS);
      }
    }
    long elapsed = System.nanoTime() - began;
    for (Future<?> timeout : timeouts) timeout.cancel(false);
    return (double) elapsed / (RESETS_OF_EACH * PENDING_TIMEOUTS);
  }

  private double medianMicrosLate() throws Exception {
    long[] lateness = new long[101];
    for (int i = 0; i < lateness.length; i++) {
      var late = new CompletableFuture<Long>();
      loop.execute(() -> startShortTimer(late));
      lateness[i] = late.get();
    }
    Arrays.sort(lateness);
    if (lateness[0] < 0) throw new IllegalStateException("A timer fired early");
    return lateness[lateness.length / 2] / 1e3;
  }

  private void startShortTimer(CompletableFuture<Long> late) {
    long deadline = System.nanoTime() + SHORT_DELAY_NANOS;
    loop.schedule(
        () -> late.complete(System.nanoTime() - deadline), SHORT_DELAY_NANOS, NANOSECONDS);
  }
}

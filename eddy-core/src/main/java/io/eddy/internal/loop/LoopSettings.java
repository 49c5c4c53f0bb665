package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.SelectStrategyFactory;
import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import io.eddy.util.concurrent.Ticker;

/** What the loops of a group have in common, apart from their driver. */
public record LoopSettings(
    SelectStrategyFactory strategies,
    int maxPendingTasks,
    RejectedExecutionHandler whenFull,
    Ticker ticker,
    Budget budget,
    long blockedNanos) {
  public static final long DEFAULT_BLOCKED_NANOS =
      MILLISECONDS.toNanos(Math.max(0, Long.getLong("io.eddy.blockedLoopMillis", 500)));

  public static LoopSettings of(SelectStrategyFactory strategies) {
    return new LoopSettings(
        strategies,
        Integer.MAX_VALUE,
        RejectedExecutionHandlers.reject(),
        Ticker.systemTicker(),
        Budget.PROCESS,
        DEFAULT_BLOCKED_NANOS);
  }
}

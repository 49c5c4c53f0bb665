package io.eddy.channel;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.internal.loop.ReactorFactory;
import io.eddy.util.concurrent.DefaultEventExecutorChooserFactory;
import io.eddy.util.concurrent.DefaultThreadFactory;
import io.eddy.util.concurrent.EventExecutorChooserFactory;
import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import io.eddy.util.concurrent.ThreadPerTaskExecutor;
import io.eddy.util.concurrent.Ticker;
import io.eddy.util.internal.Checks;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Configures a group. Every setting is optional. One thread at a time may use it. */
public final class EventLoopGroupBuilder {
  private int loops;
  private @Nullable Transport transport;
  private @Nullable Executor threadSource;
  private EventExecutorChooserFactory choosers = DefaultEventExecutorChooserFactory.INSTANCE;
  private SelectStrategyFactory strategies = DefaultSelectStrategyFactory.INSTANCE;
  private Ticker ticker = Ticker.systemTicker();
  private int maxPendingTasks = Integer.MAX_VALUE;
  private RejectedExecutionHandler whenFull = RejectedExecutionHandlers.reject();
  private long writeBudget;
  private long blockedNanos = LoopSettings.DEFAULT_BLOCKED_NANOS;

  EventLoopGroupBuilder() {}

  /** How many loops, and so threads, the group has. Default, or 0: one for each processor. */
  public EventLoopGroupBuilder loops(int loops) {
    this.loops = Checks.notNegative(loops, "loops");
    return this;
  }

  /**
   * The driver. Default: {@link Transport#best()}, with epoll for a loop that cannot set up
   * io_uring.
   */
  public EventLoopGroupBuilder transport(Transport transport) {
    this.transport = requireNonNull(transport, "transport");
    return this;
  }

  /** Makes each loop's thread, when the loop is first used. */
  public EventLoopGroupBuilder threadFactory(ThreadFactory threads) {
    return executor(new ThreadPerTaskExecutor(threads));
  }

  /** Supplies the threads. Each loop occupies one for as long as it lives. */
  public EventLoopGroupBuilder executor(Executor executor) {
    this.threadSource = requireNonNull(executor, "executor");
    return this;
  }

  /** Decides which loop gets the next channel or task. Default: each in turn. */
  public EventLoopGroupBuilder chooser(EventExecutorChooserFactory choosers) {
    this.choosers = requireNonNull(choosers, "choosers");
    return this;
  }

  /** Decides whether a loop sleeps or polls. By default it sleeps when it has nothing to do. */
  public EventLoopGroupBuilder selectStrategy(SelectStrategyFactory strategies) {
    this.strategies = requireNonNull(strategies, "strategies");
    return this;
  }

  /** The clock for timers and time shares. */
  public EventLoopGroupBuilder ticker(Ticker ticker) {
    this.ticker = requireNonNull(ticker, "ticker");
    return this;
  }

  /** Past this many queued tasks a loop rejects more. Channel operations are never rejected. */
  public EventLoopGroupBuilder maxPendingTasks(int most) {
    this.maxPendingTasks = Checks.positive(most, "maxPendingTasks");
    return this;
  }

  /**
   * Deals with a task past {@link #maxPendingTasks}. By default the submitter gets an exception.
   */
  public EventLoopGroupBuilder rejectedExecutionHandler(RejectedExecutionHandler whenFull) {
    this.whenFull = requireNonNull(whenFull, "whenFull");
    return this;
  }

  /**
   * Gives the group its own limit on the memory in unsent writes and unhandled input. By default
   * all groups share one: half the smaller of the heap and direct-memory limits.
   */
  public EventLoopGroupBuilder writeBudget(long bytes) {
    this.writeBudget = Checks.positive(bytes, "writeBudget");
    return this;
  }

  /**
   * How long one callback may keep a loop before that is reported. Default: 500 ms. Zero: never.
   */
  public EventLoopGroupBuilder reportBlockedAfter(Duration limit) {
    this.blockedNanos = Checks.notNegative(NANOSECONDS.convert(limit), "limit");
    return this;
  }

  /** Makes the group, which the caller must shut down. No thread starts yet. */
  public MultiThreadIoEventLoopGroup build() {
    Executor threads =
        threadSource != null
            ? threadSource
            : new ThreadPerTaskExecutor(new DefaultThreadFactory("eddy"));
    return new MultiThreadIoEventLoopGroup(loops, threads, choosers, loopFactory());
  }

  IoHandlerFactory loopFactory() {
    Budget budget = writeBudget == 0 ? Budget.PROCESS : new Budget(writeBudget);
    var settings =
        new LoopSettings(strategies, maxPendingTasks, whenFull, ticker, budget, blockedNanos);
    var factory =
        (ReactorFactory) (transport != null ? transport.newFactory() : Transport.defaultFactory());
    return factory.with(settings);
  }
}

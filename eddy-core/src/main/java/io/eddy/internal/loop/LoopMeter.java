package io.eddy.internal.loop;

import io.eddy.util.concurrent.Ticker;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One loop's running totals. The loop writes them without a fence, so other threads may see them a
 * moment late. They are apart from the loop's own fields, which submitters read.
 */
public final class LoopMeter {
  // What the loop is doing, in the low bits of the time at which it began.
  static final int WAITING = 0, IO = 1, TASKS = 2;
  private static final int PHASE_BITS = 3;
  private static final long NO_SAMPLE = Long.MAX_VALUE;

  private final Ticker ticker;
  private final long[] nanos = new long[3];
  private long phase;

  /** These two advance with every callback that the loop itself makes. */
  long tasksRun;

  long events;
  long bytesRead;
  long bytesWritten;
  long evictions;
  long taskWaitNanos;
  long taskWaits;
  final AtomicLong wakeUps = new AtomicLong();

  /**
   * The number of the task whose wait is being sampled. The watchdog sets it, and the loop clears
   * it.
   */
  private volatile long sampledTask = NO_SAMPLE;

  private long sampledAt;

  LoopMeter(Ticker ticker) {
    this.ticker = ticker;
  }

  void start() {
    phase = ticker.nanoTime() & ~PHASE_BITS;
  }

  void waitBegins(long now) {
    pass(phase(), now, WAITING);
  }

  /** On io_uring the call that waits also sends and receives, so its end may have been work. */
  void ioBegins(long now, long workNanos) {
    events++;
    pass(WAITING, now - Math.min(workNanos, now - (phase & ~PHASE_BITS)), IO);
  }

  void tasksBegin(long now) {
    pass(IO, now, TASKS);
  }

  /** Adds the time since the last call to one phase, and begins another. */
  private void pass(int ended, long now, int next) {
    long elapsed = (now & ~PHASE_BITS) - (phase & ~PHASE_BITS);
    phase = (now & ~PHASE_BITS) | next;
    // A reader that sees the new total must see the new start, or it would count the time twice.
    VarHandle.storeStoreFence();
    nanos[ended] += elapsed;
  }

  int phase() {
    return (int) phase & PHASE_BITS;
  }

  /** The time in each phase, with the one under way. Any thread may call it. */
  long[] times() {
    long[] totals = nanos.clone();
    VarHandle.loadLoadFence();
    long current = phase;
    totals[(int) current & PHASE_BITS] += Math.max(0, ticker.nanoTime() - current);
    return totals;
  }

  void taskBegins() {
    if (++tasksRun < sampledTask) return;
    // If the task began before the watchdog had marked it, this is some later one.
    if (tasksRun == sampledTask) taskWaitNanos += ticker.nanoTime() - sampledAt;
    taskWaits++;
    sampledTask = NO_SAMPLE;
  }

  /** Whether a sample is still waiting in the queue. */
  boolean isSampling() {
    return sampledTask != NO_SAMPLE;
  }

  /** Times the wait of the task with this number, from now. */
  void sample(long task) {
    sampledAt = ticker.nanoTime();
    sampledTask = task;
  }

  /** The driver has an event for a channel. */
  public void eventBegins() {
    events++;
  }

  public void read(long bytes) {
    bytesRead += bytes;
  }

  public void wrote(long bytes) {
    bytesWritten += bytes;
  }

  public void evicted() {
    evictions++;
  }
}

package io.eddy.internal.loop;

import io.eddy.monitor.ChannelStats;
import io.eddy.monitor.LoopStats;
import io.eddy.monitor.MonitoredLoop;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop as other threads see it, for as long as its thread runs. */
final class WatchedLoop implements MonitoredLoop {
  private final Reactor loop;
  private final LoopMeter meter;
  private final Thread thread;
  private final String name;

  /** Zero if the loop may block without a report. */
  final long blockedNanos;

  /**
   * The highest times reported so far. A snapshot can miss a phase that is just ending, and totals
   * must never go down. Guarded by this.
   */
  private final long[] times = new long[3];

  // The watchdog's thread writes these.
  private long lastProgress;
  private long stuckNanos;
  private long stuckSince;
  private @Nullable Blame reported;
  private volatile long emptySamples;
  private volatile long timesBlocked;

  WatchedLoop(Reactor loop, String name, long blockedNanos) {
    this.loop = loop;
    this.name = name;
    this.blockedNanos = blockedNanos;
    meter = loop.meter();
    thread = Thread.currentThread();
  }

  @Override
  public String name() {
    return name;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  void sampleTaskWait() {
    if (meter.isSampling()) return;
    long run = meter.tasksRun;
    int queued = loop.pendingTasks();
    if (queued == 0) emptySamples++;
    else meter.sample(run + queued);
  }

  /**
   * Adds this much to the time that the loop has spent in one callback. Reports it once when that
   * passes the limit, and again when it has moved on.
   */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  void checkProgress(long nanosGiven) {
    long progress = progress();
    if (progress != lastProgress || meter.phase() == LoopMeter.WAITING) {
      if (reported != null) reported.reportEnd(name, stuckFor());
      reported = null;
      lastProgress = progress;
      stuckNanos = 0;
      stuckSince = System.nanoTime();
      return;
    }
    stuckNanos += nanosGiven;
    if (reported != null || blockedNanos == 0 || stuckNanos < blockedNanos) return;
    var blame = new Blame(List.of(thread.getStackTrace()), loop);
    if (progress() != progress) return; // The stack may be the next callback's.
    timesBlocked++;
    reported = blame;
    blame.report(name, stuckFor());
  }

  private Duration stuckFor() {
    return Duration.ofNanos(System.nanoTime() - stuckSince);
  }

  private long progress() {
    VarHandle.acquireFence();
    return meter.tasksRun + meter.events;
  }

  @Override
  public synchronized LoopStats stats() {
    long[] now = meter.times();
    Arrays.setAll(times, phase -> Math.max(times[phase], now[phase]));
    int channels = 0;
    int paused = 0;
    int stalled = 0;
    long queued = 0;
    for (Resident resident : loop.residents()) {
      if (resident.isChannel()) channels++;
      if (resident.isKeptFromReading()) paused++;
      Budget.Holder queue = resident.holder();
      if (queue == null) continue;
      if (queue.isStalled()) stalled++;
      queued += queue.heldBytes();
    }
    Budget budget = loop.account().budget();
    return new LoopStats(
        name,
        loop.driver().name(),
        times[LoopMeter.WAITING],
        times[LoopMeter.IO],
        times[LoopMeter.TASKS],
        meter.tasksRun,
        loop.pendingTasks(),
        meter.taskWaits + emptySamples,
        meter.taskWaitNanos,
        loop.pendingTimers(),
        channels,
        paused,
        stalled,
        meter.bytesRead,
        meter.bytesWritten,
        queued,
        Math.max(0, budget.used()),
        budget.limit(),
        meter.wakeUps.get(),
        loop.driver().rebuilds(),
        timesBlocked,
        meter.evictions);
  }

  @Override
  public List<ChannelStats> queues() {
    List<ChannelStats> queues = new ArrayList<>();
    for (Resident resident : loop.residents()) {
      Budget.Holder queue = resident.holder();
      long held = queue == null ? 0 : queue.heldBytes();
      if (queue != null && held > 0)
        queues.add(
            new ChannelStats(
                name,
                String.valueOf(resident.channel()),
                held,
                queue.isStalled(),
                resident.isKeptFromReading()));
    }
    return queues;
  }

  @Override
  public String toString() {
    return name;
  }
}

package io.eddy.handler.traffic;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.Ticker;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts bytes, in all and for each check interval. It takes its time from its executor's ticker,
 * if that has one. Any thread may call it.
 */
public class TrafficCounter {
  /** The figures of a finished interval, and the totals at its end. */
  private record Interval(
      long end, long nanos, long read, long written, long sent, long readInAll, long writtenInAll) {
    long perSecond(long bytes) {
      return nanos == 0 ? 0 : (long) (bytes * 1e9 / nanos);
    }
  }

  private final @Nullable AbstractTrafficShapingHandler handler;
  private final @Nullable ScheduledExecutorService executor;
  private final String name;
  private final Ticker ticker;
  private final Pace reads;
  private final Pace writes;
  private final AtomicLong read = new AtomicLong();
  private final AtomicLong written = new AtomicLong();
  private final AtomicLong sent = new AtomicLong();
  private volatile Interval last;
  private volatile long checkInterval;
  private volatile long readBeforeReset;
  private volatile long writtenBeforeReset;
  private volatile long resetMillis = System.currentTimeMillis();
  private boolean started; // guarded by this
  private java.util.concurrent.@Nullable Future<?> timer; // guarded by this

  /** Without an executor, no interval ever ends. */
  public TrafficCounter(
      @Nullable ScheduledExecutorService executor, String name, long checkInterval) {
    this(null, executor, name, checkInterval);
  }

  /** The handler's {@code doAccounting} is called at the end of each interval. */
  public TrafficCounter(
      @Nullable AbstractTrafficShapingHandler handler,
      @Nullable ScheduledExecutorService executor,
      String name,
      long checkInterval) {
    this(
        handler,
        executor,
        executor instanceof EventExecutorGroup group ? group.ticker() : Ticker.systemTicker(),
        name,
        checkInterval);
  }

  TrafficCounter(
      @Nullable AbstractTrafficShapingHandler handler,
      @Nullable ScheduledExecutorService executor,
      Ticker ticker,
      String name,
      long checkInterval) {
    this.handler = handler;
    this.executor = executor;
    this.ticker = ticker;
    this.name = requireNonNull(name, "name");
    this.checkInterval = checkInterval;
    long now = ticker.nanoTime();
    reads = new Pace(now);
    writes = new Pace(now);
    last = new Interval(now, 0, 0, 0, 0, 0, 0);
  }

  /** The system ticker's time, in milliseconds. */
  public static long milliSecondFromNano() {
    return NANOSECONDS.toMillis(Ticker.systemTicker().nanoTime());
  }

  /** Starts to end an interval at each {@link #checkInterval}. */
  public synchronized void start() {
    if (started) return;
    started = true;
    restartTimer();
  }

  /** Ends the last interval. */
  public void stop() {
    synchronized (this) {
      if (!started) return;
      started = false;
      restartTimer();
    }
    account();
  }

  /** Sets the interval in milliseconds. With zero, none ends. */
  public synchronized void configure(long checkInterval) {
    if (checkInterval == this.checkInterval) return;
    this.checkInterval = checkInterval;
    restartTimer();
  }

  private void restartTimer() {
    if (timer != null) timer.cancel(false);
    timer =
        started && executor != null && checkInterval > 0
            ? executor.scheduleWithFixedDelay(
                this::account, checkInterval, checkInterval, MILLISECONDS)
            : null;
  }

  private void account() {
    endInterval();
    if (handler != null) handler.intervalEnded(this);
  }

  final synchronized void endInterval() {
    long now = ticker.nanoTime();
    long readInAll = read.get();
    long writtenInAll = written.get();
    last =
        new Interval(
            now,
            now - last.end,
            readInAll - last.readInAll,
            writtenInAll - last.writtenInAll,
            sent.getAndSet(0),
            readInAll,
            writtenInAll);
  }

  /** Counts bytes that were read, and returns how many milliseconds to pause for them. */
  public long readTimeToWait(long size, long bytesPerSecond, long maxTime) {
    return NANOSECONDS.toMillis(reserveRead(size, bytesPerSecond, maxTime));
  }

  /** Counts bytes that are to be written, and returns how many milliseconds they should wait. */
  public long writeTimeToWait(long size, long bytesPerSecond, long maxTime) {
    countWritten(size);
    return NANOSECONDS.toMillis(reserveWrite(size, bytesPerSecond, maxTime));
  }

  final long reserveRead(long size, long bytesPerSecond, long maxTime) {
    read.addAndGet(size);
    return reads.reserve(size, bytesPerSecond, maxTime, ticker.nanoTime());
  }

  final long reserveWrite(long size, long bytesPerSecond, long maxTime) {
    return writes.reserve(size, bytesPerSecond, maxTime, ticker.nanoTime());
  }

  final void countWritten(long size) {
    written.addAndGet(size);
  }

  public String name() {
    return name;
  }

  /** In milliseconds. */
  public long checkInterval() {
    return checkInterval;
  }

  /** When the last interval ended, in the ticker's milliseconds. */
  public long lastTime() {
    return NANOSECONDS.toMillis(last.end);
  }

  public long lastReadBytes() {
    return last.read;
  }

  /** As the program wrote them, delayed or not. */
  public long lastWrittenBytes() {
    return last.written;
  }

  /** Bytes per second in the last interval, as are the other throughputs. */
  public long lastReadThroughput() {
    Interval interval = last;
    return interval.perSecond(interval.read);
  }

  public long lastWriteThroughput() {
    Interval interval = last;
    return interval.perSecond(interval.written);
  }

  /** Of the bytes that the handler passed on. */
  public long getRealWriteThroughput() {
    Interval interval = last;
    return interval.perSecond(interval.sent);
  }

  /** The bytes that the handler has passed on in the current interval. */
  public AtomicLong getRealWrittenBytes() {
    return sent;
  }

  public synchronized long currentReadBytes() {
    return read.get() - last.readInAll;
  }

  public synchronized long currentWrittenBytes() {
    return written.get() - last.writtenInAll;
  }

  public long cumulativeReadBytes() {
    return read.get() - readBeforeReset;
  }

  public long cumulativeWrittenBytes() {
    return written.get() - writtenBeforeReset;
  }

  /** When the cumulative counts began, in milliseconds since 1970. */
  public long lastCumulativeTime() {
    return resetMillis;
  }

  /** Starts the cumulative counts again. */
  public void resetCumulativeTime() {
    resetMillis = System.currentTimeMillis();
    readBeforeReset = read.get();
    writtenBeforeReset = written.get();
  }

  @Override
  public String toString() {
    return "TrafficCounter("
        + name
        + ", read: "
        + lastReadThroughput()
        + " B/s, written: "
        + lastWriteThroughput()
        + " B/s, passed on: "
        + getRealWriteThroughput()
        + " B/s)";
  }
}

package io.eddy.handler.traffic;

import io.eddy.channel.ChannelHandler;
import io.eddy.util.concurrent.EventExecutor;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Limits the sum of all channels that it is added to, which take turns. The executor runs only the
 * counter's timer, until {@link #release}. Any thread may change the settings.
 */
@ChannelHandler.Sharable
public class GlobalTrafficShapingHandler extends AbstractTrafficShapingHandler {
  private volatile long maxGlobalWriteSize = 400 << 20;

  public GlobalTrafficShapingHandler(EventExecutor executor) {
    this(executor, DEFAULT_CHECK_INTERVAL);
  }

  public GlobalTrafficShapingHandler(ScheduledExecutorService executor, long checkInterval) {
    this(executor, 0, 0, checkInterval, DEFAULT_MAX_TIME);
  }

  public GlobalTrafficShapingHandler(
      ScheduledExecutorService executor, long writeLimit, long readLimit) {
    this(executor, writeLimit, readLimit, DEFAULT_CHECK_INTERVAL, DEFAULT_MAX_TIME);
  }

  public GlobalTrafficShapingHandler(
      ScheduledExecutorService executor, long writeLimit, long readLimit, long checkInterval) {
    this(executor, writeLimit, readLimit, checkInterval, DEFAULT_MAX_TIME);
  }

  @SuppressWarnings("this-escape")
  public GlobalTrafficShapingHandler(
      ScheduledExecutorService executor,
      long writeLimit,
      long readLimit,
      long checkInterval,
      long maxTime) {
    super(writeLimit, readLimit, checkInterval, maxTime);
    startCounter(executor, "global");
  }

  public long getMaxGlobalWriteSize() {
    return maxGlobalWriteSize;
  }

  /** Writes past this many delayed bytes in all count towards writability. Default: 400 MiB. */
  public void setMaxGlobalWriteSize(long maxGlobalWriteSize) {
    this.maxGlobalWriteSize = maxGlobalWriteSize;
  }

  /** The bytes that are delayed, on all channels. */
  public long queuesSize() {
    return queuedBytes.get();
  }

  /** Stops the counter's timer. The executor is left running. */
  public final void release() {
    counter().stop();
  }

  @Override
  boolean isBackedUp(long channelBytes) {
    return super.isBackedUp(channelBytes) || queuedBytes.get() > maxGlobalWriteSize;
  }
}

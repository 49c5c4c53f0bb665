package io.eddy.handler.traffic;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import java.util.Collection;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Limits each channel that it is added to, and their sum. The executor runs only the counters'
 * timer, until {@link #release}. Any thread may change the settings.
 */
@ChannelHandler.Sharable
public class GlobalChannelTrafficShapingHandler extends AbstractTrafficShapingHandler {
  private volatile long writeChannelLimit;
  private volatile long readChannelLimit;
  private volatile long maxGlobalWriteSize = 400 << 20;

  public GlobalChannelTrafficShapingHandler(ScheduledExecutorService executor) {
    this(executor, 0, 0, 0, 0, DEFAULT_CHECK_INTERVAL, DEFAULT_MAX_TIME);
  }

  public GlobalChannelTrafficShapingHandler(ScheduledExecutorService executor, long checkInterval) {
    this(executor, 0, 0, 0, 0, checkInterval, DEFAULT_MAX_TIME);
  }

  public GlobalChannelTrafficShapingHandler(
      ScheduledExecutorService executor,
      long writeGlobalLimit,
      long readGlobalLimit,
      long writeChannelLimit,
      long readChannelLimit) {
    this(
        executor,
        writeGlobalLimit,
        readGlobalLimit,
        writeChannelLimit,
        readChannelLimit,
        DEFAULT_CHECK_INTERVAL,
        DEFAULT_MAX_TIME);
  }

  public GlobalChannelTrafficShapingHandler(
      ScheduledExecutorService executor,
      long writeGlobalLimit,
      long readGlobalLimit,
      long writeChannelLimit,
      long readChannelLimit,
      long checkInterval) {
    this(
        executor,
        writeGlobalLimit,
        readGlobalLimit,
        writeChannelLimit,
        readChannelLimit,
        checkInterval,
        DEFAULT_MAX_TIME);
  }

  @SuppressWarnings("this-escape")
  public GlobalChannelTrafficShapingHandler(
      ScheduledExecutorService executor,
      long writeGlobalLimit,
      long readGlobalLimit,
      long writeChannelLimit,
      long readChannelLimit,
      long checkInterval,
      long maxTime) {
    super(writeGlobalLimit, readGlobalLimit, checkInterval, maxTime);
    this.writeChannelLimit = writeChannelLimit;
    this.readChannelLimit = readChannelLimit;
    startCounter(executor, "global");
  }

  public void configureChannel(long writeChannelLimit, long readChannelLimit) {
    this.writeChannelLimit = writeChannelLimit;
    this.readChannelLimit = readChannelLimit;
  }

  public long getWriteChannelLimit() {
    return writeChannelLimit;
  }

  /** In bytes per second. */
  public void setWriteChannelLimit(long writeChannelLimit) {
    this.writeChannelLimit = writeChannelLimit;
  }

  public long getReadChannelLimit() {
    return readChannelLimit;
  }

  /** In bytes per second. */
  public void setReadChannelLimit(long readChannelLimit) {
    this.readChannelLimit = readChannelLimit;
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

  /** One for each of the present channels. */
  public Collection<TrafficCounter> channelTrafficCounters() {
    return channels.values().stream().map(channel -> requireNonNull(channel.counter)).toList();
  }

  @Override
  TrafficCounter newChannelCounter(ChannelHandlerContext ctx) {
    return new TrafficCounter(
        null,
        null,
        ctx.executor().ticker(),
        "channel " + ctx.channel().id().asShortText(),
        checkInterval);
  }

  @Override
  void intervalEnded(TrafficCounter counter) {
    channelTrafficCounters().forEach(TrafficCounter::endInterval);
    super.intervalEnded(counter);
  }

  @Override
  long reserveRead(ShapedChannel channel, long size) {
    long own = requireNonNull(channel.counter).reserveRead(size, readChannelLimit, maxTime);
    return Math.max(own, super.reserveRead(channel, size));
  }

  @Override
  long reserveWrite(ShapedChannel channel, long size) {
    long own = requireNonNull(channel.counter).reserveWrite(size, writeChannelLimit, maxTime);
    return Math.max(own, super.reserveWrite(channel, size));
  }

  @Override
  boolean isBackedUp(long channelBytes) {
    return super.isBackedUp(channelBytes)
        || takesTooLong(channelBytes, writeChannelLimit)
        || queuedBytes.get() > maxGlobalWriteSize;
  }
}

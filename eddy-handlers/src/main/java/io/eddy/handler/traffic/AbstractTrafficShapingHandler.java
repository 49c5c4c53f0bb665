package io.eddy.handler.traffic;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.FileRegion;
import io.eddy.channel.internal.QueuesWrites;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Log;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Limits bytes per second, by delaying writes and pausing reads. A limit of zero is none, and times
 * are in milliseconds. A message is never split, and waits for as long as its own bytes take, less
 * up to a second of earlier idleness. Reading pauses without a change to {@code AUTO_READ}.
 *
 * <p>The handler owns delayed writes, which count against the write budget, and flushes them. A
 * close waits for them. If the handler is removed, they go at once. Any thread may change the
 * settings.
 */
public abstract class AbstractTrafficShapingHandler extends ChannelDuplexHandler
    implements QueuesWrites {
  public static final long DEFAULT_CHECK_INTERVAL = 1000;
  public static final long DEFAULT_MAX_TIME = 15_000;

  private static final Log LOG = new Log(AbstractTrafficShapingHandler.class);

  /** The handler's figures. For a handler of one channel, it is null until that is added. */
  protected volatile @Nullable TrafficCounter trafficCounter;

  protected volatile long maxTime;
  protected volatile long checkInterval;

  final Map<ChannelHandlerContext, ShapedChannel> channels = new ConcurrentHashMap<>(2);
  final AtomicLong queuedBytes = new AtomicLong();

  private volatile long writeLimit;
  private volatile long readLimit;
  private volatile long maxWriteDelay = 4000;
  private volatile long maxWriteSize = 4 << 20;

  protected AbstractTrafficShapingHandler() {
    this(0, 0, DEFAULT_CHECK_INTERVAL, DEFAULT_MAX_TIME);
  }

  protected AbstractTrafficShapingHandler(long checkInterval) {
    this(0, 0, checkInterval, DEFAULT_MAX_TIME);
  }

  protected AbstractTrafficShapingHandler(long writeLimit, long readLimit) {
    this(writeLimit, readLimit, DEFAULT_CHECK_INTERVAL, DEFAULT_MAX_TIME);
  }

  protected AbstractTrafficShapingHandler(long writeLimit, long readLimit, long checkInterval) {
    this(writeLimit, readLimit, checkInterval, DEFAULT_MAX_TIME);
  }

  protected AbstractTrafficShapingHandler(
      long writeLimit, long readLimit, long checkInterval, long maxTime) {
    this.writeLimit = writeLimit;
    this.readLimit = readLimit;
    this.checkInterval = checkInterval;
    this.maxTime = Checks.positive(maxTime, "maxTime");
  }

  /** Called at the end of each check interval, on the counter's executor, and when it stops. */
  protected void doAccounting(TrafficCounter counter) {}

  /**
   * The bytes of a buffer, a buffer holder or a file region. Otherwise -1, and the message is free.
   */
  protected long calculateSize(Object message) {
    return switch (message) {
      case ByteBuf buffer -> buffer.readableBytes();
      case ByteBufHolder holder -> holder.content().readableBytes();
      case FileRegion file -> file.count();
      default -> -1;
    };
  }

  /** Whether no shaper has paused the channel's reads. */
  protected static boolean isHandlerActive(ChannelHandlerContext ctx) {
    for (var entry : ctx.pipeline()) {
      if (!(entry.getValue() instanceof AbstractTrafficShapingHandler shaper)) continue;
      ChannelHandlerContext link = ctx.pipeline().context(entry.getKey());
      ShapedChannel shaped = link == null ? null : shaper.channels.get(link);
      if (shaped != null && !shaped.isReading()) return false;
    }
    return true;
  }

  /** The handler's figures. For a handler of one channel, it is null until that is added. */
  public @Nullable TrafficCounter trafficCounter() {
    return trafficCounter;
  }

  /** Sets both limits, in bytes per second, and the counter's interval, in milliseconds. */
  public void configure(long writeLimit, long readLimit, long checkInterval) {
    configure(writeLimit, readLimit);
    configure(checkInterval);
  }

  /** Sets both limits, in bytes per second. A wait that has begun is not changed. */
  public void configure(long writeLimit, long readLimit) {
    this.writeLimit = writeLimit;
    this.readLimit = readLimit;
  }

  /** The same as {@link #setCheckInterval}. */
  public void configure(long checkInterval) {
    this.checkInterval = checkInterval;
    TrafficCounter counter = trafficCounter;
    if (counter != null) counter.configure(checkInterval);
  }

  public long getCheckInterval() {
    return checkInterval;
  }

  /** How often the counter's figures are renewed. The limits do not depend on it. */
  public void setCheckInterval(long checkInterval) {
    configure(checkInterval);
  }

  public long getWriteLimit() {
    return writeLimit;
  }

  /** In bytes per second. */
  public void setWriteLimit(long writeLimit) {
    this.writeLimit = writeLimit;
  }

  public long getReadLimit() {
    return readLimit;
  }

  /** In bytes per second. */
  public void setReadLimit(long readLimit) {
    this.readLimit = readLimit;
  }

  public long getMaxTimeWait() {
    return maxTime;
  }

  /** The longest wait for any one message, even if that passes the limit. Default: 15,000. */
  public void setMaxTimeWait(long maxTime) {
    this.maxTime = Checks.positive(maxTime, "maxTime");
  }

  public long getMaxWriteDelay() {
    return maxWriteDelay;
  }

  /** Writes that will wait longer than this count towards writability. Default: 4,000. */
  public void setMaxWriteDelay(long maxWriteDelay) {
    this.maxWriteDelay = Checks.positive(maxWriteDelay, "maxWriteDelay");
  }

  public long getMaxWriteSize() {
    return maxWriteSize;
  }

  /**
   * Writes past this many delayed bytes on a channel count towards its writability. Default: 4 MiB.
   */
  public void setMaxWriteSize(long maxWriteSize) {
    this.maxWriteSize = maxWriteSize;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    shaped(ctx);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    long size = calculateSize(message);
    if (size > 0 && !ctx.isRemoved()) shaped(ctx).read(size);
    ctx.fireChannelRead(message);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (ctx.isRemoved()) ctx.write(message, promise);
    else shaped(ctx).write(message, Math.max(0, calculateSize(message)), promise);
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ShapedChannel shaped = channels.get(ctx);
    if (shaped == null) ctx.close(promise);
    else shaped.close(promise);
  }

  /** For the channel, which is about to shut down its output. Not API. */
  @Override
  public final boolean afterQueuedWrites(ChannelHandlerContext ctx, Runnable next) {
    ShapedChannel shaped = channels.get(ctx);
    if (shaped == null) next.run();
    else shaped.afterWrites(next);
    return true;
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    ShapedChannel shaped = channels.get(ctx);
    if (shaped != null) shaped.end();
    ctx.fireChannelInactive();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    ShapedChannel shaped = channels.remove(ctx);
    if (shaped != null) shaped.end();
  }

  private ShapedChannel shaped(ChannelHandlerContext ctx) {
    ShapedChannel known = channels.get(ctx);
    if (known != null) return known;
    var shaped = new ShapedChannel(this, ctx, newChannelCounter(ctx));
    channels.put(ctx, shaped);
    return shaped;
  }

  @Nullable TrafficCounter newChannelCounter(ChannelHandlerContext ctx) {
    return null;
  }

  final void startCounter(ScheduledExecutorService executor, String name) {
    var counter =
        new TrafficCounter(this, requireNonNull(executor, "executor"), name, checkInterval);
    trafficCounter = counter;
    counter.start();
  }

  final TrafficCounter counter() {
    return requireNonNull(
        trafficCounter, "There is no counter, since handlerAdded was not passed on");
  }

  /** An exception must not end the counter's timer. */
  void intervalEnded(TrafficCounter counter) {
    try {
      doAccounting(counter);
    } catch (RuntimeException failure) {
      LOG.warn(getClass().getName() + ".doAccounting threw", failure);
    }
  }

  /** Counts what was read, and returns the nanoseconds to pause. */
  long reserveRead(ShapedChannel channel, long size) {
    return counter().reserveRead(size, readLimit, maxTime);
  }

  /** The nanoseconds that a channel's next write is to wait. */
  long reserveWrite(ShapedChannel channel, long size) {
    return counter().reserveWrite(size, writeLimit, maxTime);
  }

  /** Whether the writer of a channel that has this much delayed should be asked to stop. */
  boolean isBackedUp(long channelBytes) {
    return channelBytes > maxWriteSize || takesTooLong(channelBytes, writeLimit);
  }

  final boolean takesTooLong(long bytes, long limit) {
    return limit > 0 && bytes * 1000.0 / limit > maxWriteDelay;
  }

  @Override
  public String toString() {
    return getClass().getSimpleName()
        + "(write limit: "
        + writeLimit
        + " B/s, read limit: "
        + readLimit
        + " B/s)";
  }
}

package io.eddy.handler.timeout;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.IgnoresFailure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fires an {@link IdleStateEvent} each time the channel has not read, not completed a write, or
 * done neither, for a given time. A time of zero or less turns that event off. Messages pass
 * through untouched. It runs on its context's executor.
 *
 * <p>While Eddy keeps the channel from reading, the silence is not the peer's and raises no
 * reader-idle or all-idle event.
 *
 * {@snippet :
 * pipeline.addLast(new IdleStateHandler(0, 30, 0), new ChannelInboundHandlerAdapter() {
 *   public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
 *     if (event instanceof IdleStateEvent) ctx.writeAndFlush("ping\n");
 *     else ctx.fireUserEventTriggered(event);
 *   }
 * });
 * }
 */
public class IdleStateHandler extends ChannelDuplexHandler {
  private final boolean observeOutput;
  private final Watch reader;
  private final Watch writer;
  private final Watch all;
  private final ChannelFutureListener onWritten =
      (ChannelFutureListener & IgnoresFailure) _ -> noteWrite();

  /** Set while the timers run. The handler's executor owns this and all other state. */
  private volatile @Nullable ChannelHandlerContext context;

  public IdleStateHandler(
      int readerIdleTimeSeconds, int writerIdleTimeSeconds, int allIdleTimeSeconds) {
    this(readerIdleTimeSeconds, writerIdleTimeSeconds, allIdleTimeSeconds, SECONDS);
  }

  public IdleStateHandler(Duration readerIdleTime, Duration writerIdleTime, Duration allIdleTime) {
    this(
        NANOSECONDS.convert(readerIdleTime),
        NANOSECONDS.convert(writerIdleTime),
        NANOSECONDS.convert(allIdleTime),
        NANOSECONDS);
  }

  public IdleStateHandler(
      long readerIdleTime, long writerIdleTime, long allIdleTime, TimeUnit unit) {
    this(false, readerIdleTime, writerIdleTime, allIdleTime, unit);
  }

  /** With {@code observeOutput}, sending part of an unfinished write also counts as writing. */
  public IdleStateHandler(
      boolean observeOutput,
      long readerIdleTime,
      long writerIdleTime,
      long allIdleTime,
      TimeUnit unit) {
    this.observeOutput = observeOutput;
    reader = new Watch(IdleState.READER_IDLE, Timeouts.nanos(readerIdleTime, unit));
    writer = new Watch(IdleState.WRITER_IDLE, Timeouts.nanos(writerIdleTime, unit));
    all = new Watch(IdleState.ALL_IDLE, Timeouts.nanos(allIdleTime, unit));
  }

  public long getReaderIdleTimeInMillis() {
    return NANOSECONDS.toMillis(reader.limit);
  }

  public long getWriterIdleTimeInMillis() {
    return NANOSECONDS.toMillis(writer.limit);
  }

  public long getAllIdleTimeInMillis() {
    return NANOSECONDS.toMillis(all.limit);
  }

  /** Acts as if the channel had just read. Any thread may call it. */
  public void resetReadTimeout() {
    onExecutor(this::noteRead);
  }

  /** Acts as if a write had just completed. Any thread may call it. */
  public void resetWriteTimeout() {
    noteWrite();
  }

  /**
   * Called each time that a period passes idle. By default it fires the event to the next handler.
   */
  protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) throws Exception {
    ctx.fireUserEventTriggered(event);
  }

  /** Makes the event for {@link #channelIdle}. By default it is one of the shared constants. */
  protected IdleStateEvent newIdleStateEvent(IdleState state, boolean first) {
    return switch (state) {
      case READER_IDLE ->
          first
              ? IdleStateEvent.FIRST_READER_IDLE_STATE_EVENT
              : IdleStateEvent.READER_IDLE_STATE_EVENT;
      case WRITER_IDLE ->
          first
              ? IdleStateEvent.FIRST_WRITER_IDLE_STATE_EVENT
              : IdleStateEvent.WRITER_IDLE_STATE_EVENT;
      case ALL_IDLE ->
          first ? IdleStateEvent.FIRST_ALL_IDLE_STATE_EVENT : IdleStateEvent.ALL_IDLE_STATE_EVENT;
    };
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    if (ctx.channel().isActive() && ctx.channel().isRegistered()) start(ctx);
  }

  @Override
  public void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    if (ctx.channel().isActive()) start(ctx);
    ctx.fireChannelRegistered();
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    start(ctx);
    ctx.fireChannelActive();
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    stop();
    ctx.fireChannelInactive();
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext ctx) throws Exception {
    stop(); // The timers must not stay on a loop that the channel has left.
    ctx.fireChannelUnregistered();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    stop();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    reader.reading = all.reading = true; // The clock is read once for the whole batch.
    ctx.fireChannelRead(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    boolean read = reader.reading || all.reading;
    ctx.fireChannelReadComplete();
    if (read) noteRead();
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    boolean watched = writer.limit > 0 || all.limit > 0;
    ctx.write(message, watched ? promise.unvoid().addListener(onWritten) : promise);
  }

  private void start(ChannelHandlerContext ctx) {
    if (context != null) return;
    context = ctx;
    for (Watch watch : List.of(reader, writer, all)) watch.start(ctx);
  }

  private void stop() {
    context = null;
    for (Watch watch : List.of(reader, writer, all)) watch.stop();
  }

  private void onExecutor(Runnable action) {
    ChannelHandlerContext ctx = context;
    if (ctx == null) return;
    if (ctx.executor().inEventLoop()) action.run();
    else Essential.offer(ctx.executor(), action::run);
  }

  private void noteRead() {
    reader.reading = all.reading = false;
    ChannelHandlerContext ctx = context;
    if (ctx == null || (reader.limit == 0 && all.limit == 0)) return;
    long now = ctx.executor().ticker().nanoTime();
    reader.busyAt(now);
    all.busyAt(now);
    reader.wasPaused = all.wasPaused = Flow.of(ctx.channel()).isPaused();
  }

  private void noteWrite() {
    ChannelHandlerContext ctx = context;
    if (ctx == null) return;
    if (!ctx.executor().inEventLoop()) {
      onExecutor(this::noteWrite);
      return;
    }
    long now = ctx.executor().ticker().nanoTime();
    writer.busyAt(now);
    all.busyAt(now);
    if (observeOutput) writer.sentBytes = all.sentBytes = Flow.of(ctx.channel()).sent();
  }

  /** One kind of idleness. Activity only notes the time; the timer looks at it when it is due. */
  private final class Watch implements Runnable {
    final IdleState state;
    final long limit;
    boolean reading;
    boolean wasPaused;
    long sentBytes;
    private long busyAt;
    private boolean first;
    private @Nullable Future<?> timer;

    Watch(IdleState state, long limit) {
      this.state = state;
      this.limit = limit;
    }

    void start(ChannelHandlerContext ctx) {
      if (limit == 0) return;
      busyAt(ctx.executor().ticker().nanoTime());
      sentBytes = Flow.of(ctx.channel()).sent();
      timer = ctx.executor().schedule(this, limit, NANOSECONDS);
    }

    void stop() {
      if (timer != null) timer.cancel(false);
      timer = null;
    }

    void busyAt(long now) {
      busyAt = now;
      first = true;
    }

    @Override
    public void run() {
      ChannelHandlerContext ctx = context;
      if (ctx == null || !ctx.channel().isOpen()) return;
      long now = ctx.executor().ticker().nanoTime();
      if (state != IdleState.WRITER_IDLE && wasKeptFromReading(ctx)) busyAt(now);
      if (state != IdleState.READER_IDLE && observeOutput && hasSentMore(ctx)) busyAt(now);
      long left = limit - (now - busyAt);
      timer = ctx.executor().schedule(this, left > 0 ? left : limit, NANOSECONDS);
      if (left > 0) return;
      boolean wasFirst = first;
      first = false;
      try {
        channelIdle(ctx, newIdleStateEvent(state, wasFirst));
      } catch (Throwable failure) {
        ctx.fireExceptionCaught(failure);
      }
    }

    /** Nothing says when a pause ends, so the peer gets a whole period from when that is seen. */
    private boolean wasKeptFromReading(ChannelHandlerContext ctx) {
      boolean kept = reading || wasPaused;
      reading = false;
      wasPaused = Flow.of(ctx.channel()).isPaused();
      return kept || wasPaused;
    }

    private boolean hasSentMore(ChannelHandlerContext ctx) {
      long before = sentBytes;
      sentBytes = Flow.of(ctx.channel()).sent();
      return sentBytes != before;
    }
  }
}

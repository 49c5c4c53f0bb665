package io.eddy.internal.hooks;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.stream.HandlerHooks;
import io.eddy.internal.stream.HeldWrite;
import io.eddy.internal.stream.StreamChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets handlers take part in flush joining and back-pressure. On other channels it does nothing.
 */
public final class Flow {
  private Flow() {}

  /**
   * More messages will follow the one that the handler is about to fire, so flushes can wait for
   * them. Call {@link #endBatch} with the result once it has been fired.
   */
  public static @Nullable Object beginBatch(ChannelHandlerContext ctx) {
    if (!(ctx.executor() instanceof Reactor loop) || !loop.inEventLoop()) return null;
    loop.beginBatch();
    return loop;
  }

  public static void endBatch(@Nullable Object batch) {
    if (batch != null) ((Reactor) batch).endBatch();
  }

  /**
   * Whether Eddy itself is keeping the channel from reading, for a queue that is making progress.
   * The silence is then not the peer's, and must not count towards a read timeout.
   */
  public static boolean isPausedWithProgress(Channel channel) {
    return channel instanceof StreamChannel stream && HandlerHooks.isPausedWithProgress(stream);
  }

  /**
   * Like {@link #hold}, for a write that waits for the channel's own input: it never pauses that,
   * and counts towards writability. The keeper gets the refund first; then handlers may re-enter.
   */
  public static void withhold(Channel channel, Object message, Consumer<Runnable> keeper) {
    if (channel instanceof StreamChannel stream) HandlerHooks.withhold(stream, message, keeper);
  }

  /**
   * For an encoder's {@code write}: writes one message, made of the first {@code length} bytes of
   * {@code head}, which go straight into the send block, and then {@code rest}, which it takes over
   * and which may be empty. Returns false, having done nothing, unless the channel comes next.
   */
  public static boolean writeLeading(
      ChannelHandlerContext ctx, byte[] head, int length, ByteBuf rest, ChannelPromise promise) {
    if (!(BaseChannel.nextToWrite(ctx) instanceof StreamChannel stream)
        || promise.isDone()
        || rest.refCnt() == 0) return false;
    HandlerHooks.write(stream, head, length, rest, promise);
    return true;
  }

  /**
   * Whether a message that is fired from one context, even a removed one, would come to another.
   */
  public static boolean leadsTo(ChannelHandlerContext from, ChannelHandlerContext to) {
    return BaseChannel.leadsTo(from, to);
  }

  /** Why the channel would fail a write now, or null if it would queue it. */
  public static @Nullable Throwable refusal(Channel channel) {
    return channel instanceof StreamChannel stream ? HandlerHooks.refusal(stream) : null;
  }

  /**
   * Lets a handler write, without flushing, just before the output ends, even if no close has
   * passed through it. It may be asked more than once.
   */
  public static void beforeOutputEnds(ChannelHandlerContext ctx, Runnable lastWrites) {
    // A handler on another executor could not write in time.
    if (ctx.channel() instanceof StreamChannel stream && ctx.executor() == stream.eventLoop())
      HandlerHooks.beforeOutputEnds(stream, lastWrites);
  }

  /** Stops or resumes input while a handler waits for something, whatever auto-read says. */
  public static void pauseReads(Channel channel, boolean paused) {
    if (channel instanceof StreamChannel stream) HandlerHooks.pauseReads(stream, paused);
  }

  /** Runs an action whose writes are no reply to the read under way, so they never pause it. */
  public static void apartFromRead(ChannelHandlerContext ctx, Runnable action) {
    if (ctx.executor() instanceof Reactor loop) loop.apartFromRead(action);
    else action.run();
  }

  /** How many bytes the kernel has accepted so far, or -1 if that is not known. */
  public static long sentBytes(Channel channel) {
    return channel instanceof StreamChannel stream ? HandlerHooks.sentBytes(stream) : -1;
  }

  /**
   * Charges a message that the handler is queueing to the write budget, and to the reader that
   * caused it. Run the result once when the message leaves the queue.
   */
  public static Runnable hold(ChannelHandlerContext ctx, Object message) {
    return ctx.channel() instanceof StreamChannel stream
        ? new HeldWrite(stream, message, false).begin()
        : () -> {};
  }

  /** How long a close may wait for a handler's writes without progress. */
  public static long closeTimeoutMillis(Channel channel) {
    Integer linger = channel.getOption(ChannelOption.SO_LINGER);
    if (linger != null && linger >= 0) return SECONDS.toMillis(linger);
    Integer millis = channel.getOption(ChannelOption.CLOSE_TIMEOUT_MILLIS);
    return millis == null ? 5000 : millis;
  }
}

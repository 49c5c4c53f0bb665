package io.eddy.handler.ssl;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandler;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.internal.QueuesWrites;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.handler.codec.DecryptingDecoder;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.ProgressWatch;
import io.eddy.util.concurrent.Future;
import java.nio.channels.ClosedChannelException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A decoder that also sees operations, and may hold them for a handshake.
 *
 * <p>It is public only because javac infers it as the common supertype of its subclasses.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class OutboundDecoder extends DecryptingDecoder
    implements ChannelOutboundHandler, QueuesWrites {
  static final long DEFAULT_HANDSHAKE_TIMEOUT_MILLIS = 10_000;

  private @Nullable Runnable resumeReads;

  OutboundDecoder() {}

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    close(ctx, promise);
  }

  static void readUnlessAuto(ChannelHandlerContext ctx) {
    if (!ctx.channel().config().isAutoRead()) ctx.read();
  }

  /** Stops input while {@code decode} waits for something else. */
  final void pauseReads(ChannelHandlerContext ctx) {
    if (resumeReads == null) resumeReads = Flow.of(ctx.channel()).pauseReads();
  }

  final void resumeReads() {
    if (resumeReads != null) resumeReads.run();
    resumeReads = null;
  }

  /** Goes on with the input that {@code decode} left while it waited for something else. */
  final void decodeAgain(ChannelHandlerContext ctx) {
    if (ctx.isRemoved()) return;
    try {
      channelRead(ctx, Unpooled.EMPTY_BUFFER);
      if (!ctx.isRemoved()) channelReadComplete(ctx);
    } catch (Exception failure) {
      ctx.fireExceptionCaught(failure);
    }
  }

  /**
   * Holds a close for the handshake that writes wait for, as long as a channel waits for progress.
   */
  static void closeAfter(
      ChannelHandlerContext ctx,
      Future<?> awaited,
      ChannelPromise promise,
      Consumer<Throwable> giveUp,
      Consumer<ChannelPromise> close) {
    if (!promise.setUncancellable()) return;
    Channel channel = ctx.channel();
    long patience = hasInput(channel) ? Flow.of(channel).heldCloseNanos() : 0;
    if (patience == 0) {
      ctx.close(promise);
      return;
    }
    var watch =
        new ProgressWatch(
            ctx.executor(), patience, 0, () -> 0, () -> giveUp.accept(closedUnsent(channel)));
    awaited.addListener(_ -> {
      watch.stop();
      close.accept(promise);
    });
  }

  static boolean hasInput(Channel channel) {
    return channel instanceof DuplexChannel duplex ? !duplex.isInputShutdown() : channel.isActive();
  }

  /** Calls {@code giveUp} unless the future completes in time. */
  static void limit(ChannelHandlerContext ctx, Future<?> future, long millis, Runnable giveUp) {
    Future<?> timer = ctx.executor().schedule(giveUp, millis, MILLISECONDS);
    future.addListener(_ -> timer.cancel(false));
  }

  private static ClosedChannelException closedUnsent(Channel channel) {
    return Failures.closed(
        channel,
        "was closed with writes unsent, because its TLS handshake did not finish in time. Raise ChannelOption.CLOSE_TIMEOUT_MILLIS to wait longer.");
  }
}

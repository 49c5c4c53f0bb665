package io.eddy.handler.flush;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Essential;

/**
 * Holds flushes back until a read ends. The channel joins flushes by itself, so this helps only the
 * handlers in front of it: an {@code SslHandler}, for one, then makes fewer records. Only its
 * channel's executor may call it, and it holds no buffer.
 */
public class FlushConsolidationHandler extends ChannelDuplexHandler {
  public static final int DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES = 256;

  private final int mostHeld;
  private final boolean holdsOutsideReads;
  private int held;
  private boolean reading;
  private boolean taskQueued;

  public FlushConsolidationHandler() {
    this(DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES);
  }

  public FlushConsolidationHandler(int explicitFlushAfterFlushes) {
    this(explicitFlushAfterFlushes, false);
  }

  /**
   * @param explicitFlushAfterFlushes how many flushes to join at most
   * @param consolidateWhenNoReadInProgress whether other flushes wait too, for the queued tasks
   */
  public FlushConsolidationHandler(
      int explicitFlushAfterFlushes, boolean consolidateWhenNoReadInProgress) {
    mostHeld = Checks.positive(explicitFlushAfterFlushes, "explicitFlushAfterFlushes");
    holdsOutsideReads = consolidateWhenNoReadInProgress;
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    held++;
    if (held >= mostHeld || !(reading || holdsOutsideReads) || !queueTask(ctx)) passOn(ctx);
  }

  /** Even during a read, since a handler in front may swallow its end. */
  private boolean queueTask(ChannelHandlerContext ctx) {
    if (taskQueued) return true;
    Essential task =
        () -> {
          taskQueued = false;
          passOn(ctx);
        };
    taskQueued = Essential.offer(ctx.executor(), task);
    return taskQueued;
  }

  private void passOn(ChannelHandlerContext ctx) {
    if (held == 0) return;
    held = 0;
    ctx.flush();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    reading = true;
    ctx.fireChannelRead(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    reading = false;
    passOn(ctx);
    ctx.fireChannelReadComplete();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
    if (!ctx.channel().isWritable()) passOn(ctx);
    ctx.fireChannelWritabilityChanged();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    reading = false;
    passOn(ctx);
    ctx.fireExceptionCaught(cause);
  }

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    passOn(ctx);
    ctx.disconnect(promise);
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    passOn(ctx);
    ctx.close(promise);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    passOn(ctx);
  }
}

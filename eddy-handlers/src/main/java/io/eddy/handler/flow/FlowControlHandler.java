package io.eddy.handler.flow;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.pipeline.Decrypts;
import io.eddy.internal.pipeline.HoldsMessages;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Essential;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * While auto-read is off, passes on one message for each {@code read()}, however many the decoder
 * before it makes of one read. It asks for input only when it holds nothing, so it holds at most
 * one read's messages. It runs on its context's executor.
 *
 * <p>It owns what it holds. That is passed on if the handler is removed from a live channel, and
 * released if the channel closes.
 */
public class FlowControlHandler extends ChannelDuplexHandler implements HoldsMessages {
  private final ArrayDeque<Object> held = new ArrayDeque<>(2);
  private final boolean releaseMessages;

  /** Calls of read(), made with auto-read off, that no message has answered. */
  private long requested;

  /** Messages are being fired, so a read() from their receiver only adds to the demand. */
  private boolean delivering;

  /** A batch is coming in, and its read-complete will follow. */
  private boolean receiving;

  /** Set while messages are held, so that the peer's close does not overtake them. */
  private @Nullable Runnable releaseEnd;

  private boolean owesReadComplete;
  private boolean readWaiting;
  private boolean batchEndQueued;
  private boolean removed;

  public FlowControlHandler() {
    this(true);
  }

  /** Without {@code releaseMessages}, what is held at the close is dropped unreleased. */
  public FlowControlHandler(boolean releaseMessages) {
    this.releaseMessages = releaseMessages;
  }

  @Override
  public void read(ChannelHandlerContext ctx) throws Exception {
    if (!ctx.channel().config().isAutoRead()) requested++;
    readWaiting = true;
    deliver(ctx);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    receiving = true;
    held.add(message);
    deliver(ctx);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    receiving = false;
    owesReadComplete |= held.isEmpty() && requested == 0;
    readWaiting |= requested > 0;
    deliver(ctx);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    drop();
    ctx.fireChannelInactive();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    if (!ctx.channel().isActive()) drop();
    removed = true;
    receiving = false;
    deliver(ctx);
  }

  /** For the pipeline, when TLS is added in front of this. Not API. */
  @Override
  public final boolean dropEarlyMessages(ChannelHandlerContext ctx) {
    if (held.stream().allMatch(Decrypts.Harmless.class::isInstance)) return false;
    drop();
    delayEndWhileHolding(ctx);
    return true;
  }

  private boolean isWanted(ChannelHandlerContext ctx) {
    return requested > 0 || removed || ctx.channel().config().isAutoRead();
  }

  private void deliver(ChannelHandlerContext ctx) {
    if (delivering) return;
    delivering = true;
    try {
      while (true) {
        if (!held.isEmpty() && isWanted(ctx)) {
          if (requested > 0) requested--;
          owesReadComplete = true;
          ctx.fireChannelRead(held.remove());
        } else if (owesReadComplete && !receiving) {
          owesReadComplete = false;
          ctx.fireChannelReadComplete();
        } else if (readWaiting && !receiving) {
          // Not inside a batch, whose later messages may yet meet the demand.
          readWaiting = false;
          if (held.isEmpty() && (requested > 0 || ctx.channel().config().isAutoRead())) ctx.read();
        } else {
          if (readWaiting && held.isEmpty() && requested > 0) endBatchLater(ctx);
          return;
        }
      }
    } finally {
      delivering = false;
      delayEndWhileHolding(ctx);
    }
  }

  private void delayEndWhileHolding(ChannelHandlerContext ctx) {
    Runnable release = releaseEnd;
    if (held.isEmpty() == (release == null)) return;
    releaseEnd = release == null ? Flow.of(ctx.channel()).delayEnd() : null;
    if (release != null) release.run();
  }

  /** A handler that fires messages without a read-complete must not stall the reading. */
  private void endBatchLater(ChannelHandlerContext ctx) {
    if (batchEndQueued) return;
    batchEndQueued =
        Essential.offer(
            ctx.executor(),
            () -> {
              batchEndQueued = receiving = false;
              deliver(ctx);
            });
  }

  private void drop() {
    while (releaseMessages && !held.isEmpty()) ReferenceCountUtil.safeRelease(held.remove());
    held.clear();
  }
}

package io.eddy.handler.codec.http.websocketx;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandler;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.util.ReferenceCountUtil;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers pings, and runs the closing handshake: one close frame each way, and nothing after.
 *
 * <p>It is public only because javac infers it as the common supertype of its subclasses.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class WebSocketProtocolHandler extends MessageToMessageDecoder<WebSocketFrame>
    implements ChannelOutboundHandler {
  static final long TIMEOUT_MILLIS = 10_000;

  private final boolean handleCloseFrames;
  private final boolean dropPongFrames;
  private final @Nullable WebSocketCloseStatus closeStatus;
  private final long forceCloseTimeoutMillis;
  private boolean closeSent;

  /** The opening handshake has succeeded. */
  boolean open;

  /** The rest of the handshake's HTTP message is still to come, and is of no use to anyone. */
  boolean skipsContent;

  WebSocketProtocolHandler(
      boolean handleCloseFrames,
      boolean dropPongFrames,
      @Nullable WebSocketCloseStatus closeStatus,
      long forceCloseTimeoutMillis) {
    super(WebSocketFrame.class);
    this.handleCloseFrames = handleCloseFrames;
    this.dropPongFrames = dropPongFrames;
    this.closeStatus = closeStatus;
    this.forceCloseTimeoutMillis = forceCloseTimeoutMillis;
  }

  /** Returns whether the message is this handler's, which then acts on it. */
  abstract boolean handshakes(ChannelHandlerContext ctx, HttpMessage message);

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!(message instanceof HttpObject)) {
      super.channelRead(ctx, message);
      return;
    }
    try {
      if (!open && !skipsContent && message instanceof HttpMessage head)
        skipsContent = handshakes(ctx, head);
      if (!skipsContent) ctx.fireChannelRead(ReferenceCountUtil.retain(message));
      if (message instanceof LastHttpContent) skipsContent = false;
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, WebSocketFrame frame, List<Object> out)
      throws Exception {
    if (frame instanceof PingWebSocketFrame) {
      if (!closeSent && ctx.channel().isActive())
        ctx.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
    } else if (frame instanceof CloseWebSocketFrame && handleCloseFrames) {
      if (!closeSent) write(ctx, frame.retain(), Handshakes.unreported(ctx.channel()));
      ctx.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(_ -> ctx.close());
    } else if (!(frame instanceof PongWebSocketFrame && dropPongFrames)) {
      out.add(frame.retain());
    }
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (closeSent && message instanceof WebSocketFrame frame) {
      frame.release();
      promise.tryFailure(
          new ClosedChannelException()
              .initCause(new IllegalStateException("No frame may follow a close frame")));
    } else if (message instanceof CloseWebSocketFrame) {
      closeSent = true;
      ctx.write(message, promise);
      // From now and not from when it is sent, which a peer that never reads would put off for
      // ever.
      closeAfter(ctx.channel(), forceCloseTimeoutMillis, ctx.channel()::close);
    } else {
      ctx.write(message, promise);
    }
  }

  static void closeAfter(Channel channel, long millis, Runnable close) {
    if (millis < 0 || !channel.isActive()) return;
    var timer = channel.eventLoop().schedule(close, millis, MILLISECONDS);
    channel.closeFuture().addListener(_ -> timer.cancel(false));
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    if (open && !closeSent && closeStatus != null && ctx.channel().isActive()) {
      closeSent = true;
      ctx.writeAndFlush(new CloseWebSocketFrame(closeStatus), Handshakes.unreported(ctx.channel()));
    }
    ctx.close(promise);
  }

  /** Closes without a close frame, unless a later handler sends one. */
  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    ctx.fireExceptionCaught(cause);
    if (open && !(cause instanceof CorruptedWebSocketFrameException)) ctx.close();
  }
}

package io.eddy.handler.codec.http.websocketx;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.EmptyHttpHeaders;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Checks;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Makes the opening handshake once the channel is active, and then looks after control frames. It
 * runs on its context's executor, and releases the messages that it does not pass on.
 */
public class WebSocketClientProtocolHandler extends WebSocketProtocolHandler {
  /** Fired as the handshake goes along. A failure is an exception, and closes the channel. */
  public enum ClientHandshakeStateEvent {
    HANDSHAKE_TIMEOUT,
    HANDSHAKE_ISSUED,
    HANDSHAKE_COMPLETE
  }

  private final WebSocketClientHandshaker handshaker;
  private final long handshakeTimeoutMillis;
  private @Nullable Future<?> timer;
  private boolean failed;

  public WebSocketClientProtocolHandler(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength) {
    this(
        new WebSocketClientHandshaker13(
            uri, version, subprotocol, allowExtensions, customHeaders, maxFramePayloadLength));
  }

  public WebSocketClientProtocolHandler(WebSocketClientHandshaker handshaker) {
    this(handshaker, true);
  }

  public WebSocketClientProtocolHandler(
      WebSocketClientHandshaker handshaker, boolean handleCloseFrames) {
    this(handshaker, handleCloseFrames, true);
  }

  public WebSocketClientProtocolHandler(
      WebSocketClientHandshaker handshaker, boolean handleCloseFrames, boolean dropPongFrames) {
    this(
        handshaker,
        WebSocketClientProtocolConfig.newBuilder()
            .handleCloseFrames(handleCloseFrames)
            .dropPongFrames(dropPongFrames)
            .build());
  }

  public WebSocketClientProtocolHandler(WebSocketClientProtocolConfig config) {
    this(
        new WebSocketClientHandshaker13(
            config.webSocketUri(),
            config.version(),
            config.subprotocol(),
            config.allowExtensions(),
            config.customHeaders(),
            config.maxFramePayloadLength(),
            /* performMasking= */ true,
            /* allowMaskMismatch= */ false,
            config.forceCloseTimeoutMillis(),
            /* absoluteUpgradeUrl= */ false,
            config.generateOriginHeader()),
        config);
  }

  public WebSocketClientProtocolHandler(
      WebSocketClientHandshaker handshaker, WebSocketClientProtocolConfig config) {
    super(
        config.handleCloseFrames(),
        config.dropPongFrames(),
        config.sendCloseFrame(),
        config.forceCloseTimeoutMillis());
    this.handshaker = requireNonNull(handshaker, "handshaker");
    this.handshakeTimeoutMillis =
        Checks.positive(config.handshakeTimeoutMillis(), "handshakeTimeoutMillis");
  }

  public WebSocketClientHandshaker handshaker() {
    return handshaker;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    if (ctx.channel().isActive()) begin(ctx);
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    ctx.fireChannelActive();
    begin(ctx);
  }

  private void begin(ChannelHandlerContext ctx) {
    if (timer != null) return;
    timer =
        ctx.executor()
            .schedule(
                () -> {
                  ctx.fireUserEventTriggered(ClientHandshakeStateEvent.HANDSHAKE_TIMEOUT);
                  fail(
                      ctx,
                      new WebSocketClientHandshakeException(
                          "The server did not answer the WebSocket handshake in "
                              + handshakeTimeoutMillis
                              + " ms"));
                },
                handshakeTimeoutMillis,
                MILLISECONDS);
    try {
      handshaker
          .handshake(ctx.channel())
          .addListener(written -> {
            Throwable cause = written.cause();
            if (cause != null) fail(ctx, cause);
            else ctx.fireUserEventTriggered(ClientHandshakeStateEvent.HANDSHAKE_ISSUED);
          });
    } catch (RuntimeException noRequest) {
      fail(ctx, noRequest);
    }
  }

  @Override
  final boolean handshakes(ChannelHandlerContext ctx, HttpMessage message) {
    if (!(message instanceof HttpResponse response)) return false;
    if (failed || (response.status().code() < 200 && response.status().code() != 101)) return true;
    stopTimer();
    try {
      handshaker.finishHandshake(ctx.channel(), whole(response));
      open = true;
      ctx.fireUserEventTriggered(ClientHandshakeStateEvent.HANDSHAKE_COMPLETE);
    } catch (RuntimeException refusal) { // A subclass of the handshaker may throw any kind.
      fail(ctx, refusal);
    }
    return true;
  }

  private static FullHttpResponse whole(HttpResponse head) {
    return head instanceof FullHttpResponse full
        ? full
        : new DefaultFullHttpResponse(
            head.protocolVersion(),
            head.status(),
            Unpooled.EMPTY_BUFFER,
            head.headers(),
            EmptyHttpHeaders.INSTANCE);
  }

  private void fail(ChannelHandlerContext ctx, Throwable cause) {
    if (failed) return;
    failed = true;
    stopTimer();
    ctx.fireExceptionCaught(cause);
    ctx.close();
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    if (!open)
      fail(
          ctx,
          new WebSocketClientHandshakeException(
              "The connection closed during the WebSocket handshake"));
    ctx.fireChannelInactive();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    stopTimer();
  }

  private void stopTimer() {
    if (timer != null) timer.cancel(false);
  }
}

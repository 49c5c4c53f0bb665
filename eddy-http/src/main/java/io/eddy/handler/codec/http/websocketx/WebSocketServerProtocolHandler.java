package io.eddy.handler.codec.http.websocketx;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpInternals;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.QueryStringDecoder;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Upgrades requests for one path, whatever their query, and then looks after the control frames.
 * Other requests are passed on. It does not check {@code Origin}: a handler before it can. It runs
 * on its context's executor, and releases the messages that it does not pass on.
 *
 * {@snippet :
 * pipeline.addLast(new HttpServerCodec(), new WebSocketServerProtocolHandler("/echo"));
 * pipeline.addLast(new SimpleChannelInboundHandler<WebSocketFrame>() {
 *   protected void channelRead0(ChannelHandlerContext ctx, WebSocketFrame frame) {
 *     ctx.writeAndFlush(frame.retain());
 *   }
 * });
 * }
 */
public class WebSocketServerProtocolHandler extends WebSocketProtocolHandler {
  /** Fired for programs that need no details. */
  public enum ServerHandshakeStateEvent {
    HANDSHAKE_COMPLETE,
    HANDSHAKE_TIMEOUT
  }

  /** Fired once frames can be written, and before any is read. */
  public static final class HandshakeComplete {
    private final String requestUri;
    private final HttpHeaders requestHeaders;
    private final @Nullable String selectedSubprotocol;

    public HandshakeComplete(
        String requestUri, HttpHeaders requestHeaders, @Nullable String selectedSubprotocol) {
      this.requestUri = requestUri;
      this.requestHeaders = requestHeaders;
      this.selectedSubprotocol = selectedSubprotocol;
    }

    public String requestUri() {
      return requestUri;
    }

    public HttpHeaders requestHeaders() {
      return requestHeaders;
    }

    public @Nullable String selectedSubprotocol() {
      return selectedSubprotocol;
    }
  }

  private final WebSocketServerProtocolConfig config;

  public WebSocketServerProtocolHandler(String path) {
    this(path, false);
  }

  public WebSocketServerProtocolHandler(String path, boolean checkStartsWith) {
    this(path, null, false, FrameFormat.DEFAULT_MAX_PAYLOAD, false, checkStartsWith);
  }

  public WebSocketServerProtocolHandler(String path, @Nullable String subprotocols) {
    this(path, subprotocols, false);
  }

  public WebSocketServerProtocolHandler(
      String path, @Nullable String subprotocols, boolean allowExtensions) {
    this(path, subprotocols, allowExtensions, FrameFormat.DEFAULT_MAX_PAYLOAD);
  }

  public WebSocketServerProtocolHandler(
      String path, @Nullable String subprotocols, boolean allowExtensions, int maxFrameSize) {
    this(path, subprotocols, allowExtensions, maxFrameSize, false);
  }

  public WebSocketServerProtocolHandler(
      String path,
      @Nullable String subprotocols,
      boolean allowExtensions,
      int maxFrameSize,
      boolean allowMaskMismatch) {
    this(path, subprotocols, allowExtensions, maxFrameSize, allowMaskMismatch, false);
  }

  public WebSocketServerProtocolHandler(
      String path,
      @Nullable String subprotocols,
      boolean allowExtensions,
      int maxFrameSize,
      boolean allowMaskMismatch,
      boolean checkStartsWith) {
    this(
        WebSocketServerProtocolConfig.newBuilder()
            .websocketPath(path)
            .subprotocols(subprotocols)
            .checkStartsWith(checkStartsWith)
            .decoderConfig(
                Handshakes.decoderConfig(allowExtensions, maxFrameSize, allowMaskMismatch).build())
            .build());
  }

  public WebSocketServerProtocolHandler(WebSocketServerProtocolConfig config) {
    super(
        config.handleCloseFrames(),
        config.dropPongFrames(),
        config.sendCloseFrame(),
        config.forceCloseTimeoutMillis());
    Checks.positive(config.handshakeTimeoutMillis(), "handshakeTimeoutMillis");
    this.config = config;
  }

  @Override
  final boolean handshakes(ChannelHandlerContext ctx, HttpMessage message) {
    if (!(message instanceof HttpRequest request)
        || !request.decoderResult().isSuccess()
        || !matches(request.uri())) return false;
    var handshaker =
        new WebSocketServerHandshakerFactory(
                config.websocketPath(), config.subprotocols(), config.decoderConfig())
            .newHandshaker(request);
    if (handshaker == null) {
      HttpInternals.inTurn(
          ctx,
          request,
          () -> WebSocketServerHandshakerFactory.sendUnsupportedVersionResponse(ctx.channel()));
      return true;
    }
    ChannelFuture answered;
    try {
      answered = handshaker.handshake(ctx.channel(), request);
    } catch (WebSocketHandshakeException bad) {
      HttpInternals.inTurn(ctx, request, () -> refuse(ctx, bad));
      return true;
    }
    var timer =
        ctx.executor()
            .schedule(
                () -> {
                  ctx.fireUserEventTriggered(ServerHandshakeStateEvent.HANDSHAKE_TIMEOUT);
                  ctx.close();
                },
                config.handshakeTimeoutMillis(),
                MILLISECONDS);
    answered
        .addListener(_ -> timer.cancel(false))
        .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    if (answered.cause() != null) return true;
    // The response may be awaiting its flush, but frames will queue behind it.
    open = true;
    ctx.fireUserEventTriggered(ServerHandshakeStateEvent.HANDSHAKE_COMPLETE);
    ctx.fireUserEventTriggered(
        new HandshakeComplete(request.uri(), request.headers(), handshaker.selectedSubprotocol()));
    return true;
  }

  private boolean matches(String uri) {
    String wanted = config.websocketPath();
    String path = new QueryStringDecoder(uri).rawPath();
    return path.equals(wanted)
        || uri.equals(wanted)
        || (config.checkStartsWith()
            && path.startsWith(wanted.endsWith("/") ? wanted : wanted + '/'));
  }

  private static void refuse(ChannelHandlerContext ctx, WebSocketHandshakeException cause) {
    ByteBuf text = Unpooled.copiedBuffer(cause.getMessage() + '\n', UTF_8);
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.BAD_REQUEST, text);
    HttpUtil.setContentLength(response, text.readableBytes());
    HttpUtil.setKeepAlive(response, false);
    ctx.channel().writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
  }
}

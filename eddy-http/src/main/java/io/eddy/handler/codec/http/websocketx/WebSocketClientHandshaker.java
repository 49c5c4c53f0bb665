package io.eddy.handler.codec.http.websocketx;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundInvoker;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.codec.http.HttpContentDecompressor;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpRequestEncoder;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseDecoder;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one opening handshake, and swaps the pipeline's HTTP codec for a frame codec. Any thread
 * may start it, and the handler that reads the response finishes it. The response stays the
 * caller's; a close frame is taken over.
 */
public abstract class WebSocketClientHandshaker {
  protected static final int DEFAULT_FORCE_CLOSE_TIMEOUT_MILLIS =
      (int) WebSocketProtocolHandler.TIMEOUT_MILLIS;

  private static final String ENCODER = "ws-encoder";

  protected final @Nullable HttpHeaders customHeaders;
  protected final boolean generateOriginHeader;

  private final URI uri;
  private final WebSocketVersion version;
  private final @Nullable String expectedSubprotocol;
  private final int maxFramePayloadLength;
  private final boolean absoluteUpgradeUrl;

  private volatile long forceCloseTimeoutMillis;
  private volatile @Nullable String actualSubprotocol;
  private volatile boolean complete;
  private volatile boolean forcedClose;

  protected WebSocketClientHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength) {
    this(
        uri,
        version,
        subprotocol,
        customHeaders,
        maxFramePayloadLength,
        DEFAULT_FORCE_CLOSE_TIMEOUT_MILLIS);
  }

  protected WebSocketClientHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      long forceCloseTimeoutMillis) {
    this(
        uri,
        version,
        subprotocol,
        customHeaders,
        maxFramePayloadLength,
        forceCloseTimeoutMillis,
        false);
  }

  protected WebSocketClientHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      long forceCloseTimeoutMillis,
      boolean absoluteUpgradeUrl) {
    this(
        uri,
        version,
        subprotocol,
        customHeaders,
        maxFramePayloadLength,
        forceCloseTimeoutMillis,
        absoluteUpgradeUrl,
        true);
  }

  protected WebSocketClientHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      long forceCloseTimeoutMillis,
      boolean absoluteUpgradeUrl,
      boolean generateOriginHeader) {
    this.uri = requireNonNull(uri, "uri");
    this.version = requireNonNull(version, "version");
    this.expectedSubprotocol = subprotocol;
    this.customHeaders = customHeaders;
    this.maxFramePayloadLength = maxFramePayloadLength;
    this.forceCloseTimeoutMillis = forceCloseTimeoutMillis;
    this.absoluteUpgradeUrl = absoluteUpgradeUrl;
    this.generateOriginHeader = generateOriginHeader;
  }

  public URI uri() {
    return uri;
  }

  public WebSocketVersion version() {
    return version;
  }

  public int maxFramePayloadLength() {
    return maxFramePayloadLength;
  }

  public boolean isHandshakeComplete() {
    return complete;
  }

  public @Nullable String expectedSubprotocol() {
    return expectedSubprotocol;
  }

  /** What the server chose, or null if none was asked for or the handshake is unfinished. */
  public @Nullable String actualSubprotocol() {
    return actualSubprotocol;
  }

  public long forceCloseTimeoutMillis() {
    return forceCloseTimeoutMillis;
  }

  /** How long {@code close} waits for the server; for ever unless positive. Default: 10 s. */
  public WebSocketClientHandshaker setForceCloseTimeoutMillis(long millis) {
    forceCloseTimeoutMillis = millis;
    return this;
  }

  /** Whether that wait has run out. */
  protected boolean isForceCloseComplete() {
    return forcedClose;
  }

  /** Makes the request, on the thread that calls {@code handshake}, which takes it over. */
  protected abstract FullHttpRequest newHandshakeRequest();

  /**
   * Throws {@link WebSocketClientHandshakeException} unless the response accepts the request. It
   * runs on the thread that finishes the handshake, and the response stays that one's.
   */
  protected abstract void verify(FullHttpResponse response);

  /** Makes the handler that will decode frames, once the response has been verified. */
  protected abstract WebSocketFrameDecoder newWebsocketDecoder();

  /** Makes the handler that will encode frames, once the request has been written. */
  protected abstract WebSocketFrameEncoder newWebSocketEncoder();

  /** The request's target. It never has the URI's user or fragment, which HTTP forbids there. */
  protected String upgradeUrl(URI target) {
    String path =
        target.getRawPath() == null || target.getRawPath().isEmpty() ? "/" : target.getRawPath();
    String local = target.getRawQuery() == null ? path : path + '?' + target.getRawQuery();
    String host = absoluteUpgradeUrl ? hostAndPort(target) : null;
    return host == null || target.getScheme() == null
        ? local
        : target.getScheme() + "://" + host + local;
  }

  /** URI.getHost() refuses an underscore. */
  static @Nullable String hostAndPort(URI uri) {
    String authority = uri.getRawAuthority();
    return authority == null ? null : authority.substring(authority.indexOf('@') + 1);
  }

  /**
   * Sends the request. The future tells only that it was written: give the response to {@link
   * #finishHandshake}.
   */
  public ChannelFuture handshake(Channel channel) {
    return handshake(channel, channel.newPromise());
  }

  /** Like {@link #handshake(Channel)}, and completes the given promise. */
  public final ChannelFuture handshake(Channel channel, ChannelPromise promise) {
    if (uri.getRawAuthority() == null
        && (customHeaders == null || !customHeaders.contains(HttpHeaderNames.HOST)))
      return promise.setFailure(new IllegalArgumentException("The WebSocket URI has no host"));
    channel
        .writeAndFlush(newHandshakeRequest())
        .addListener(written -> {
          Throwable cause = written.cause();
          try {
            if (cause == null && channel.isOpen()) installEncoder(channel.pipeline());
          } catch (RuntimeException failure) {
            cause = failure;
          }
          if (cause == null) promise.trySuccess();
          else promise.tryFailure(cause);
        });
    return promise;
  }

  /** The response may be read, on any executor, before the request's write is reported. */
  private synchronized void installEncoder(ChannelPipeline pipeline) {
    if (pipeline.get(ENCODER) == null)
      pipeline.addAfter(httpDecoder(pipeline), ENCODER, newWebSocketEncoder());
  }

  private static String httpDecoder(ChannelPipeline pipeline) {
    return Handshakes.decoderName(pipeline, HttpClientCodec.class, HttpResponseDecoder.class);
  }

  /**
   * Checks the server's response, and switches the pipeline to frames. Call it from the handler
   * that reads the response, which still releases it.
   *
   * @throws WebSocketClientHandshakeException if the server did not accept the request
   */
  public final void finishHandshake(Channel channel, FullHttpResponse response) {
    Throwable malformed = response.decoderResult().cause();
    if (malformed != null) throw refusal(String.valueOf(malformed.getMessage()), response);
    verify(response);
    String chosen = response.headers().get(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
    List<String> offered = Handshakes.split(expectedSubprotocol);
    if (chosen == null ? !offered.isEmpty() : !offered.contains(chosen))
      throw refusal("the server chose none of the subprotocols " + offered, response);
    actualSubprotocol = chosen;
    ChannelPipeline pipeline = channel.pipeline();
    installEncoder(pipeline);
    pipeline.addAfter(httpDecoder(pipeline), "ws-decoder", newWebsocketDecoder());
    complete = true;
    Handshakes.remove(
        pipeline,
        List.of(
            HttpContentDecompressor.class,
            HttpObjectAggregator.class,
            HttpRequestEncoder.class,
            HttpResponseDecoder.class,
            HttpClientCodec.class));
  }

  static WebSocketClientHandshakeException refusal(String fault, HttpResponse response) {
    return new WebSocketClientHandshakeException(
        "The WebSocket handshake failed: " + fault, response);
  }

  /**
   * Takes the frame over and sends it. If the server has not closed the connection after {@link
   * #forceCloseTimeoutMillis}, this does.
   */
  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame) {
    return close(channel, frame, channel.newPromise());
  }

  /**
   * Like {@link #close(Channel, CloseWebSocketFrame)}, and completes the promise once the frame is
   * sent.
   */
  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame, ChannelPromise promise) {
    return sendClose(channel, channel, frame, promise);
  }

  /** Like {@link #close(Channel, CloseWebSocketFrame)}, but writes the frame from this context. */
  public ChannelFuture close(ChannelHandlerContext ctx, CloseWebSocketFrame frame) {
    return close(ctx, frame, ctx.newPromise());
  }

  /** Like {@link #close(Channel, CloseWebSocketFrame)}, but writes the frame from this context. */
  public ChannelFuture close(
      ChannelHandlerContext ctx, CloseWebSocketFrame frame, ChannelPromise promise) {
    return sendClose(ctx.channel(), ctx, frame, promise);
  }

  private ChannelFuture sendClose(
      Channel channel,
      ChannelOutboundInvoker writer,
      CloseWebSocketFrame frame,
      ChannelPromise promise) {
    long millis = forceCloseTimeoutMillis;
    ChannelFuture written = writer.writeAndFlush(frame, promise.unvoid());
    if (millis > 0)
      WebSocketProtocolHandler.closeAfter(
          channel,
          millis,
          () -> {
            forcedClose = true;
            writer.close();
          });
    return written;
  }
}

package io.eddy.handler.codec.http.websocketx;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundInvoker;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.EmptyHttpHeaders;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpContentCompressor;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpRequestDecoder;
import io.eddy.handler.codec.http.HttpResponseEncoder;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Essential;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers one opening handshake, and swaps the pipeline's HTTP codec for a frame codec. One thread
 * at a time may use it. The request stays the caller's; a close frame is taken over.
 */
public abstract class WebSocketServerHandshaker {
  public static final String SUB_PROTOCOL_WILDCARD = "*";

  private final WebSocketVersion version;
  private final @Nullable String uri;
  private final List<String> subprotocols;
  private final WebSocketDecoderConfig decoderConfig;
  private volatile @Nullable String selectedSubprotocol;

  protected WebSocketServerHandshaker(
      WebSocketVersion version,
      @Nullable String uri,
      @Nullable String subprotocols,
      int maxFramePayloadLength) {
    this(
        version,
        uri,
        subprotocols,
        Handshakes.decoderConfig(false, maxFramePayloadLength, false).build());
  }

  protected WebSocketServerHandshaker(
      WebSocketVersion version,
      @Nullable String uri,
      @Nullable String subprotocols,
      WebSocketDecoderConfig decoderConfig) {
    this.version = requireNonNull(version, "version");
    this.uri = uri;
    this.subprotocols = Handshakes.split(subprotocols);
    this.decoderConfig = requireNonNull(decoderConfig, "decoderConfig");
  }

  public @Nullable String uri() {
    return uri;
  }

  public Set<String> subprotocols() {
    return new LinkedHashSet<>(subprotocols);
  }

  public WebSocketVersion version() {
    return version;
  }

  public int maxFramePayloadLength() {
    return decoderConfig.maxFramePayloadLength();
  }

  public WebSocketDecoderConfig decoderConfig() {
    return decoderConfig;
  }

  /** What the handshake agreed on, or null if it agreed on none or has not happened. */
  public @Nullable String selectedSubprotocol() {
    return selectedSubprotocol;
  }

  /**
   * Writes the 101 and switches the pipeline to frames. The future succeeds once the response is
   * sent. The request is not released.
   *
   * @throws WebSocketServerHandshakeException for a bad request, having changed nothing
   */
  public ChannelFuture handshake(Channel channel, FullHttpRequest request) {
    return handshake(channel, request, null, channel.newPromise());
  }

  /**
   * Writes the 101 and switches the pipeline to frames. The future succeeds once the response is
   * sent. The request is not released.
   *
   * @throws WebSocketServerHandshakeException for a bad request, having changed nothing
   */
  public ChannelFuture handshake(Channel channel, HttpRequest request) {
    return handshake(channel, request, null, channel.newPromise());
  }

  /**
   * Like {@link #handshake(Channel, HttpRequest)}, with more headers for the response and a
   * promise.
   */
  public final ChannelFuture handshake(
      Channel channel,
      FullHttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    return handshake(channel, (HttpRequest) request, responseHeaders, promise);
  }

  /**
   * Like {@link #handshake(Channel, HttpRequest)}, with more headers for the response and a
   * promise.
   */
  public final ChannelFuture handshake(
      Channel channel,
      HttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    return answer(channel, channel, request, responseHeaders, promise);
  }

  /** Like {@link #handshake(Channel, HttpRequest)}, but writes the response from this context. */
  public ChannelFuture handshake(ChannelHandlerContext ctx, FullHttpRequest request) {
    return handshake(ctx, request, null, ctx.newPromise());
  }

  /** Like {@link #handshake(Channel, HttpRequest)}, but writes the response from this context. */
  public ChannelFuture handshake(ChannelHandlerContext ctx, HttpRequest request) {
    return handshake(ctx, request, null, ctx.newPromise());
  }

  /** Like {@link #handshake(Channel, HttpRequest)}, but writes the response from this context. */
  public ChannelFuture handshake(
      ChannelHandlerContext ctx,
      FullHttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    return answer(ctx.channel(), ctx, request, responseHeaders, promise);
  }

  /** Like {@link #handshake(Channel, HttpRequest)}, but writes the response from this context. */
  public ChannelFuture handshake(
      ChannelHandlerContext ctx,
      HttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    return answer(ctx.channel(), ctx, request, responseHeaders, promise);
  }

  /**
   * Makes the 101, on the thread that calls {@code handshake}, or throws {@link
   * WebSocketServerHandshakeException}. The request stays the caller's.
   */
  protected abstract FullHttpResponse newHandshakeResponse(
      FullHttpRequest request, @Nullable HttpHeaders responseHeaders);

  /**
   * Makes the handler that will decode frames. It is called once for each handshake, on the loop.
   */
  protected abstract WebSocketFrameDecoder newWebsocketDecoder();

  /**
   * Makes the handler that will encode frames. It is called once for each handshake, on the loop.
   */
  protected abstract WebSocketFrameEncoder newWebSocketEncoder();

  private ChannelFuture answer(
      Channel channel,
      ChannelOutboundInvoker writer,
      HttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    FullHttpResponse response = newHandshakeResponse(whole(request), responseHeaders);
    ChannelPromise written = promise.unvoid();
    Runnable change = () -> switchOver(channel.pipeline(), writer, response, written);
    if (channel.eventLoop().inEventLoop()) change.run();
    else if (!Essential.offer(channel.eventLoop(), change::run))
      written.tryFailure(new ClosedException(channel, "is closed, and its loop has shut down"));
    return written;
  }

  private static FullHttpRequest whole(HttpRequest head) {
    return head instanceof FullHttpRequest full
        ? full
        : new DefaultFullHttpRequest(
            head.protocolVersion(),
            head.method(),
            head.uri(),
            Unpooled.EMPTY_BUFFER,
            head.headers(),
            EmptyHttpHeaders.INSTANCE);
  }

  private void switchOver(
      ChannelPipeline pipeline,
      ChannelOutboundInvoker writer,
      FullHttpResponse response,
      ChannelPromise promise) {
    try {
      String http =
          Handshakes.decoderName(pipeline, HttpServerCodec.class, HttpRequestDecoder.class);
      pipeline.addAfter(http, "wsencoder", newWebSocketEncoder());
      pipeline.addAfter("wsencoder", "wsdecoder", newWebsocketDecoder());
    } catch (RuntimeException failure) {
      response.release();
      promise.tryFailure(failure);
      return;
    }
    // The encoder stays until then, as a handler on the way may hold the response back.
    writer
        .writeAndFlush(response)
        .addListener(written -> {
          Throwable cause = written.cause();
          if (cause != null) {
            promise.tryFailure(cause);
            return;
          }
          Handshakes.remove(
              pipeline,
              List.of(
                  HttpContentCompressor.class, HttpResponseEncoder.class, HttpServerCodec.class));
          promise.trySuccess();
        });
    HttpServerCodec codec = pipeline.get(HttpServerCodec.class);
    if (codec != null) codec.removeInboundHandler();
    Handshakes.remove(pipeline, List.of(HttpObjectAggregator.class, HttpRequestDecoder.class));
  }

  /** Selects the first of the client's that this supports, or returns null. */
  protected @Nullable String selectSubprotocol(@Nullable String requested) {
    String selected =
        Handshakes.split(requested).stream()
            .filter(
                each -> subprotocols.contains(each) || subprotocols.contains(SUB_PROTOCOL_WILDCARD))
            .findFirst()
            .orElse(null);
    selected(selected);
    return selected;
  }

  final void selected(@Nullable String subprotocol) {
    selectedSubprotocol = subprotocol;
  }

  /**
   * Takes the frame over, sends it, and then closes the connection without waiting for an answer.
   */
  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame) {
    return close(channel, frame, channel.newPromise());
  }

  /**
   * Like {@link #close(Channel, CloseWebSocketFrame)}, and completes the promise once the frame is
   * sent.
   */
  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame, ChannelPromise promise) {
    return channel.writeAndFlush(frame, promise.unvoid()).addListener(ChannelFutureListener.CLOSE);
  }

  /** Like {@link #close(Channel, CloseWebSocketFrame)}, but writes the frame from this context. */
  public ChannelFuture close(ChannelHandlerContext ctx, CloseWebSocketFrame frame) {
    return close(ctx, frame, ctx.newPromise());
  }

  /** Like {@link #close(Channel, CloseWebSocketFrame)}, but writes the frame from this context. */
  public ChannelFuture close(
      ChannelHandlerContext ctx, CloseWebSocketFrame frame, ChannelPromise promise) {
    return ctx.writeAndFlush(frame, promise.unvoid()).addListener(ChannelFutureListener.CLOSE);
  }
}

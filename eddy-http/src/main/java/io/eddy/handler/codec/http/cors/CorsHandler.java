package io.eddy.handler.codec.http.cors;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.stream.ChunkedInput;
import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Answers preflight requests, and marks the responses to the origins that it allows. It goes behind
 * the codec of one connection or stream, and releases the requests that it answers itself.
 *
 * {@snippet :
 * CorsConfig cors = CorsConfigBuilder.forOrigin("https://example.com")
 *     .allowedRequestMethods(HttpMethod.PUT).build();
 * pipeline.addLast(new HttpServerCodec(), new CorsHandler(cors), handler);
 * }
 */
public class CorsHandler extends ChannelDuplexHandler {
  private static final String NULL_ORIGIN = "null";

  /** A request that has no response yet. {@code answer} is null if that is up to the handlers. */
  private record Pending(
      @Nullable String origin, @Nullable CorsConfig config, @Nullable FullHttpResponse answer) {}

  private final List<CorsConfig> configs;
  private final boolean shortCircuit;
  private final boolean enabled;

  /** The codec's limit on pipelining bounds this. */
  private final Queue<Pending> pending = new ArrayDeque<>(2);

  private boolean responding;
  private boolean discarding;

  public CorsHandler(CorsConfig config) {
    this(List.of(config), config.isShortCircuit());
  }

  /**
   * Uses the first config that allows a request's origin.
   *
   * @param shortCircuit whether a request that none allows gets 403
   */
  public CorsHandler(List<CorsConfig> configs, boolean shortCircuit) {
    if (configs.isEmpty()) throw new IllegalArgumentException("configs is empty");
    this.configs = List.copyOf(configs);
    this.shortCircuit = shortCircuit;
    enabled = configs.stream().anyMatch(CorsConfig::isCorsSupportEnabled);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (message instanceof HttpRequest request) {
      String origin = request.headers().get(HttpHeaderNames.ORIGIN);
      CorsConfig config = configFor(origin);
      FullHttpResponse answer = origin == null ? null : ownAnswer(request, origin, config);
      pending.add(new Pending(origin, config, answer));
      discarding = answer != null;
    }
    if (discarding && message instanceof HttpObject) {
      ReferenceCountUtil.release(message);
      sendOwnAnswers(ctx);
    } else {
      ctx.fireChannelRead(message);
    }
  }

  private @Nullable CorsConfig configFor(@Nullable String origin) {
    if (origin == null) return null;
    for (CorsConfig config : configs) {
      if (config.isAnyOriginSupported()
          || config.origins().contains(origin)
          || (config.isNullOriginAllowed() && origin.equals(NULL_ORIGIN))) return config;
    }
    return null;
  }

  private @Nullable FullHttpResponse ownAnswer(
      HttpRequest request, String origin, @Nullable CorsConfig config) {
    boolean preflight =
        request.method().equals(HttpMethod.OPTIONS)
            && request.headers().contains(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD);
    if (!preflight && (config != null || !shortCircuit)) return null;
    var answer =
        new DefaultFullHttpResponse(
            request.protocolVersion(),
            preflight ? HttpResponseStatus.OK : HttpResponseStatus.FORBIDDEN,
            Unpooled.EMPTY_BUFFER);
    HttpHeaders headers = answer.headers();
    if (config != null) {
      if (!allow(headers, origin, config).equals("*")) varyByOrigin(headers);
      headers
          .set(
              HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS,
              String.join(
                  ",", config.allowedRequestMethods().stream().map(HttpMethod::name).toList()))
          .set(
              HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS,
              String.join(",", config.allowedRequestHeaders()))
          .set(HttpHeaderNames.ACCESS_CONTROL_MAX_AGE, config.maxAge())
          .add(config.preflightResponseHeaders());
      if (request.headers().contains(HttpHeaderNames.ACCESS_CONTROL_REQUEST_PRIVATE_NETWORK))
        headers.set(
            HttpHeaderNames.ACCESS_CONTROL_ALLOW_PRIVATE_NETWORK, config.isPrivateNetworkAllowed());
    }
    HttpUtil.setContentLength(answer, 0);
    // A client that waits for a 100 may or may not send its body now, so nothing can follow.
    HttpUtil.setKeepAlive(
        answer, HttpUtil.isKeepAlive(request) && !HttpUtil.is100ContinueExpected(request));
    return answer;
  }

  /** Returns the origin as the response names it. Browsers refuse a wildcard with credentials. */
  private static String allow(HttpHeaders headers, String origin, CorsConfig config) {
    boolean named =
        !config.isAnyOriginSupported()
            || config.isCredentialsAllowed()
            || (config.isNullOriginAllowed() && origin.equals(NULL_ORIGIN));
    String allowed = named ? origin : "*";
    headers.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, allowed);
    if (config.isCredentialsAllowed())
      headers.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_CREDENTIALS, "true");
    return allowed;
  }

  private static void varyByOrigin(HttpHeaders headers) {
    if (!headers.containsValue(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN, true))
      headers.add(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN);
  }

  /** An answer must not overtake the responses to earlier requests. */
  private void sendOwnAnswers(ChannelHandlerContext ctx) {
    while (!responding && !pending.isEmpty()) {
      FullHttpResponse answer = pending.element().answer();
      if (answer == null) return;
      pending.remove();
      boolean last = !HttpUtil.isKeepAlive(answer);
      ChannelFuture sent = ctx.writeAndFlush(answer);
      if (last) sent.addListener(ChannelFutureListener.CLOSE);
    }
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (message instanceof HttpResponse response
        && (response.status().code() >= 200 || response.status().code() == 101)) {
      responding = true;
      mark(response.headers(), pending.poll());
    }
    if (mayEndResponse(message)) responding = false;
    ctx.write(message, promise);
    sendOwnAnswers(ctx);
  }

  /**
   * An input may hold the last content, which then never passes here. Only the type that it
   * declares for its chunks tells that apart from an input of bare bytes.
   */
  private static boolean mayEndResponse(Object message) throws NoSuchMethodException {
    if (!(message instanceof ChunkedInput)) return message instanceof LastHttpContent;
    Class<?> chunk =
        message.getClass().getMethod("readChunk", ByteBufAllocator.class).getReturnType();
    return HttpObject.class.isAssignableFrom(chunk) || chunk.isAssignableFrom(HttpContent.class);
  }

  private void mark(HttpHeaders headers, @Nullable Pending request) {
    // Even for a refused origin, or a cache would give its response to an allowed one.
    if (enabled) varyByOrigin(headers);
    if (request == null || request.origin() == null) return;
    CorsConfig config = request.config();
    if (config == null || !config.isCorsSupportEnabled()) return;
    allow(headers, request.origin(), config);
    if (!config.exposedHeaders().isEmpty())
      headers.set(HttpHeaderNames.ACCESS_CONTROL_EXPOSE_HEADERS, config.exposedHeaders());
  }
}

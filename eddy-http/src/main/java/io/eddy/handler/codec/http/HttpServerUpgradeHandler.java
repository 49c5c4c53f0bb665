package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.ReferenceCounted;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Switches to another protocol when a request asks for one that the factory knows. Only such a
 * request is aggregated; others pass as they are. It runs on its context's executor, and only lends
 * the request to the {@link UpgradeCodec}.
 */
public class HttpServerUpgradeHandler extends HttpObjectAggregator {
  /** The HTTP/1.1 codec that the new protocol replaces. It is called on the handler's executor. */
  public interface SourceCodec {
    /** Leaves the pipeline. It is called last, so that leftover bytes find the new protocol. */
    void upgradeFrom(ChannelHandlerContext ctx);
  }

  /** Installs the new protocol. */
  public interface UpgradeCodec {
    /**
     * The headers that a request must have, and name in {@code Connection}, or it is served as
     * usual.
     */
    Collection<CharSequence> requiredUpgradeHeaders();

    /** Adds to the headers of the 101, or returns false to have the request served as usual. */
    boolean prepareUpgradeResponse(
        ChannelHandlerContext ctx, FullHttpRequest request, HttpHeaders upgradeHeaders);

    /**
     * Adds the new protocol's handlers, just after the 101 is written. The request is released
     * afterwards, so retain it to keep it.
     */
    void upgradeTo(ChannelHandlerContext ctx, FullHttpRequest request);
  }

  /** Chooses among the protocols that a request offers. It is called on the handler's executor. */
  public interface UpgradeCodecFactory {
    /** Returns a codec for one name from the {@code Upgrade} header, or null to try the next. */
    @Nullable UpgradeCodec newUpgradeCodec(CharSequence protocol);
  }

  /** Fired after an upgrade. It shares its request's count, and its last user releases it. */
  public static final class UpgradeEvent implements ReferenceCounted {
    private final CharSequence protocol;
    private final FullHttpRequest request;

    UpgradeEvent(CharSequence protocol, FullHttpRequest request) {
      this.protocol = protocol;
      this.request = request;
    }

    public CharSequence protocol() {
      return protocol;
    }

    public FullHttpRequest upgradeRequest() {
      return request;
    }

    @Override
    public int refCnt() {
      return request.refCnt();
    }

    @Override
    public UpgradeEvent retain() {
      return retain(1);
    }

    @Override
    public UpgradeEvent retain(int increment) {
      request.retain(increment);
      return this;
    }

    @Override
    public UpgradeEvent touch() {
      return touch(null);
    }

    @Override
    public UpgradeEvent touch(@Nullable Object hint) {
      request.touch(hint);
      return this;
    }

    @Override
    public boolean release() {
      return request.release();
    }

    @Override
    public boolean release(int decrement) {
      return request.release(decrement);
    }
  }

  private record Offer(String protocol, UpgradeCodec codec) {}

  private final SourceCodec source;
  private final UpgradeCodecFactory factory;
  private @Nullable Offer offer;

  public HttpServerUpgradeHandler(SourceCodec source, UpgradeCodecFactory factory) {
    this(source, factory, 0);
  }

  public HttpServerUpgradeHandler(
      SourceCodec source, UpgradeCodecFactory factory, int maxContentLength) {
    super(maxContentLength);
    this.source = requireNonNull(source, "source");
    this.factory = requireNonNull(factory, "factory");
  }

  /** False passes a request on as it is, although it asks for an upgrade. Default: true. */
  protected boolean shouldHandleUpgradeRequest(HttpRequest request) {
    return true;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, HttpObject message, List<Object> out)
      throws Exception {
    if (message instanceof HttpRequest request) offer = choose(request);
    Offer chosen = offer;
    if (chosen == null) {
      out.add(ReferenceCountUtil.retain(message));
      return;
    }
    super.decode(ctx, message, out);
    if (out.isEmpty()) return;
    offer = null;
    var request = (FullHttpRequest) out.getFirst();
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.SWITCHING_PROTOCOLS);
    response
        .headers()
        .add(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
        .add(HttpHeaderNames.UPGRADE, chosen.protocol);
    if (!request.decoderResult().isSuccess()
        || !chosen.codec.prepareUpgradeResponse(ctx, request, response.headers())) return;
    out.clear();
    try {
      ctx.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
      // Installed first, so that bytes which the source hands on find the new protocol.
      chosen.codec.upgradeTo(ctx, request);
      ctx.fireUserEventTriggered(new UpgradeEvent(chosen.protocol, request.retain()));
      ctx.pipeline().remove(this);
      source.upgradeFrom(ctx);
    } finally {
      request.release();
    }
  }

  private @Nullable Offer choose(HttpRequest request) {
    HttpHeaders headers = request.headers();
    if (!headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)
        || request.protocolVersion().equals(HTTP_1_0)
        || !shouldHandleUpgradeRequest(request)) return null;
    for (String protocol : Syntax.elements(headers, HttpHeaderNames.UPGRADE)) {
      UpgradeCodec codec = factory.newUpgradeCodec(protocol);
      if (codec == null) continue;
      boolean complete =
          codec.requiredUpgradeHeaders().stream()
              .allMatch(name ->
                  headers.contains(name)
                      && headers.containsValue(HttpHeaderNames.CONNECTION, name, true));
      return complete ? new Offer(protocol, codec) : null;
    }
    return null;
  }
}

package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Checks;
import java.util.Collection;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Asks, with the first request written, to switch protocol, and then leaves the pipeline. It runs
 * on its context's executor, and releases the 101 and any request that it refuses.
 */
public class HttpClientUpgradeHandler extends ChannelDuplexHandler {
  /** Fired as the upgrade goes along. After a rejection the response is passed on as usual. */
  public enum UpgradeEvent {
    UPGRADE_ISSUED,
    UPGRADE_SUCCESSFUL,
    UPGRADE_REJECTED
  }

  /** The HTTP/1.1 codec that the new protocol replaces. It is called on the handler's executor. */
  public interface SourceCodec {
    /** Stops treating bytes as HTTP. It is called before the new protocol is installed. */
    void prepareUpgradeFrom(ChannelHandlerContext ctx);

    /** Leaves the pipeline. It is called last, so that leftover bytes find the new protocol. */
    void upgradeFrom(ChannelHandlerContext ctx);
  }

  /** Installs the new protocol. */
  public interface UpgradeCodec {
    /** The protocol's name in the {@code Upgrade} header. */
    CharSequence protocol();

    /** Adds the protocol's headers to the request, and returns their names. */
    Collection<CharSequence> setUpgradeHeaders(ChannelHandlerContext ctx, HttpRequest request);

    /**
     * Adds the new protocol's handlers, once the server has agreed. The response needs no release.
     */
    void upgradeTo(ChannelHandlerContext ctx, FullHttpResponse response) throws Exception;
  }

  private final SourceCodec source;
  private final UpgradeCodec target;
  private final int maxContentLength;
  private boolean issued;
  private boolean decided;
  private @Nullable HttpResponse accepted;

  /** A 101 has no body and no other response is held, so no content ever reaches the limit. */
  public HttpClientUpgradeHandler(SourceCodec source, UpgradeCodec target, int maxContentLength) {
    this.maxContentLength = Checks.notNegative(maxContentLength, "maxContentLength");
    this.source = requireNonNull(source, "source");
    this.target = requireNonNull(target, "target");
  }

  /** The limit that was given, for a subclass that holds content itself. */
  public final int maxContentLength() {
    return maxContentLength;
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (decided || !(message instanceof HttpRequest request)) {
      ctx.write(message, promise);
    } else if (issued) {
      ReferenceCountUtil.release(message);
      promise.tryFailure(
          new IllegalStateException("A request cannot be written while an upgrade is undecided"));
    } else {
      issued = true;
      request.headers().set(HttpHeaderNames.UPGRADE, target.protocol());
      var options = new StringJoiner(",");
      target.setUpgradeHeaders(ctx, request).forEach(options::add);
      request.headers().add(HttpHeaderNames.CONNECTION, options.add(HttpHeaderValues.UPGRADE));
      ctx.write(message, promise);
      ctx.fireUserEventTriggered(UpgradeEvent.UPGRADE_ISSUED);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (issued && message instanceof HttpResponse response && !response.status().isInterim()) {
      if (response.status().code() == 101) {
        accepted = response;
      } else {
        decided = true;
        ctx.fireUserEventTriggered(UpgradeEvent.UPGRADE_REJECTED);
        ctx.pipeline().remove(this);
      }
    }
    if (accepted == null) {
      ctx.fireChannelRead(message);
      return;
    }
    ReferenceCountUtil.release(message);
    if (message instanceof LastHttpContent) upgrade(ctx, accepted);
  }

  private void upgrade(ChannelHandlerContext ctx, HttpResponse response) throws Exception {
    if (!response.headers().containsValue(HttpHeaderNames.UPGRADE, target.protocol(), true)) {
      ctx.fireExceptionCaught(
          new IllegalStateException(
              "The server switched to another protocol than " + target.protocol()));
      ctx.close();
      return;
    }
    decided = true;
    source.prepareUpgradeFrom(ctx);
    target.upgradeTo(
        ctx,
        new DefaultFullHttpResponse(
            response.protocolVersion(),
            response.status(),
            Unpooled.EMPTY_BUFFER,
            response.headers(),
            EmptyHttpHeaders.INSTANCE));
    ctx.fireUserEventTriggered(UpgradeEvent.UPGRADE_SUCCESSFUL);
    ctx.pipeline().remove(this);
    source.upgradeFrom(ctx);
  }
}

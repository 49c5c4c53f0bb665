package io.eddy.handler.codec.http.websocketx.extensions;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.util.internal.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * Accepts the extensions that a handshake offers. When the 101 is written it names them there, and
 * gives its place to their codecs. Put it between the HTTP codec and whatever answers the
 * handshake, and allow extensions there. It runs on its context's executor, and releases nothing.
 */
public class WebSocketServerExtensionHandler extends ChannelDuplexHandler {
  private final List<WebSocketServerExtensionHandshaker> handshakers;

  /** Those of the latest handshake: a client sends no other before it has the answer. */
  private final List<WebSocketServerExtension> agreed = new ArrayList<>(0);

  public WebSocketServerExtensionHandler(WebSocketServerExtensionHandshaker... handshakers) {
    Checks.positive(handshakers.length, "the number of handshakers");
    this.handshakers = List.of(handshakers);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (message instanceof HttpRequest request) onHttpRequestChannelRead(ctx, request);
    else ctx.fireChannelRead(message);
  }

  /** Weighs the request's offers, and passes it on. */
  protected void onHttpRequestChannelRead(ChannelHandlerContext ctx, HttpRequest request)
      throws Exception {
    if (WebSocketExtensionUtil.namesWebSocket(request)) {
      agreed.clear();
      WebSocketExtensionUtil.namedIn(request).forEach(this::weigh);
    }
    ctx.fireChannelRead(request);
  }

  private void weigh(WebSocketExtensionData offer) {
    for (var handshaker : handshakers) {
      WebSocketServerExtension extension = handshaker.handshakeExtension(offer);
      if (extension != null && WebSocketExtensionUtil.fits(extension, agreed)) {
        agreed.add(extension);
        return;
      }
    }
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (message instanceof HttpResponse response) onHttpResponseWrite(ctx, response, promise);
    else ctx.write(message, promise);
  }

  /** Completes the negotiation if the response opens a WebSocket, and passes it on. */
  protected void onHttpResponseWrite(
      ChannelHandlerContext ctx, HttpResponse response, ChannelPromise promise) throws Exception {
    boolean opens =
        response.status().code() == 101 && WebSocketExtensionUtil.namesWebSocket(response);
    if (opens && isExtensionNegotiationEnabled(ctx, response)) {
      WebSocketExtensionUtil.name(
          response, agreed.stream().map(WebSocketServerExtension::newReponseData));
      // Not once the write is done: frames may be read and written before then.
      WebSocketExtensionUtil.install(ctx, agreed);
    }
    ctx.write(response, promise);
    if (opens && !ctx.isRemoved()) ctx.pipeline().remove(ctx.name());
  }

  /** Whether this 101 may have extensions. Default: true. */
  protected boolean isExtensionNegotiationEnabled(
      ChannelHandlerContext ctx, HttpResponse response) {
    return true;
  }
}

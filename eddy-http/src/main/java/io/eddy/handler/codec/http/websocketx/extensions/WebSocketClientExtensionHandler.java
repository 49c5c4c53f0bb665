package io.eddy.handler.codec.http.websocketx.extensions;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.CodecException;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * Offers extensions in a handshake, and gives its place to the codecs of those that the server
 * accepts. An answer that was not offered closes the connection with a {@link CodecException}. Put
 * it between the HTTP codec and whatever makes the handshake, and allow extensions there. It runs
 * on its context's executor, and releases only a response that it refuses.
 */
public class WebSocketClientExtensionHandler extends ChannelDuplexHandler {
  private final List<WebSocketClientExtensionHandshaker> handshakers;

  public WebSocketClientExtensionHandler(WebSocketClientExtensionHandshaker... handshakers) {
    Checks.positive(handshakers.length, "the number of handshakers");
    this.handshakers = List.of(handshakers);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (message instanceof HttpRequest request && WebSocketExtensionUtil.namesWebSocket(request))
      WebSocketExtensionUtil.name(
          request, handshakers.stream().map(WebSocketClientExtensionHandshaker::newRequestData));
    ctx.write(message, promise);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!(message instanceof HttpResponse response)
        || response.status().code() != 101
        || !WebSocketExtensionUtil.namesWebSocket(response)) {
      ctx.fireChannelRead(message);
      return;
    }
    List<WebSocketClientExtension> agreed = new ArrayList<>();
    try {
      for (var answer : WebSocketExtensionUtil.namedIn(response))
        agreed.add(accept(answer, agreed));
    } catch (RuntimeException refusal) {
      ReferenceCountUtil.release(message);
      ctx.fireExceptionCaught(refusal);
      ctx.close();
      return;
    }
    WebSocketExtensionUtil.install(ctx, agreed);
    ctx.fireChannelRead(message);
    if (!ctx.isRemoved()) ctx.pipeline().remove(ctx.name());
  }

  private WebSocketClientExtension accept(
      WebSocketExtensionData answer, List<WebSocketClientExtension> agreed) {
    for (var handshaker : handshakers) {
      WebSocketClientExtension extension = handshaker.handshakeExtension(answer);
      if (extension != null && WebSocketExtensionUtil.fits(extension, agreed)) return extension;
    }
    throw new CodecException(
        "The server's Sec-WebSocket-Extensions matches nothing that was offered");
  }
}

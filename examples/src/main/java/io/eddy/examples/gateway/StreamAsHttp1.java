package io.eddy.examples.gateway;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.EmptyHttpHeaders;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http2.HttpConversionUtil;
import io.eddy.util.ReferenceCountUtil;

/** Makes a stream's messages look as {@link HttpServerCodec} reads and takes them. */
final class StreamAsHttp1 extends ChannelDuplexHandler {
  private boolean headOnly;
  private boolean interim;

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    if (message instanceof HttpRequest request) {
      headOnly = request.method().equals(HttpMethod.HEAD);
      for (var added : HttpConversionUtil.ExtensionHeaderNames.values())
        request.headers().remove(added.text());
    }
    if (message instanceof FullHttpRequest whole) {
      ctx.fireChannelRead(
          new DefaultHttpRequest(
              whole.protocolVersion(), whole.method(), whole.uri(), whole.headers()));
      ctx.fireChannelRead(new DefaultLastHttpContent(whole.content()));
    } else if (message instanceof HttpObject) {
      ctx.fireChannelRead(message);
    } else {
      ReferenceCountUtil.release(message); // A frame of an unknown kind.
    }
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    if (message instanceof HttpResponse head) interim = head.status().code() < 200;
    if (headOnly && message instanceof HttpContent body)
      body.content().skipBytes(body.content().readableBytes());
    if (!interim || !(message instanceof HttpObject)) {
      ctx.write(message, promise);
    } else if (message instanceof HttpResponse head) {
      ctx.write(
          new DefaultFullHttpResponse(
              head.protocolVersion(),
              head.status(),
              Unpooled.EMPTY_BUFFER,
              head.headers(),
              EmptyHttpHeaders.INSTANCE),
          promise);
    } else {
      promise.setSuccess(); // The empty end of an interim response would end the stream.
    }
  }
}

package io.eddy.cli;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http2.DefaultHttp2ResetFrame;
import io.eddy.handler.codec.http2.Http2Error;
import io.eddy.handler.timeout.IdleStateEvent;

/** Does for an HTTP/2 stream what the codec and a close do for an HTTP/1.1 connection. */
final class StreamRules extends ChannelDuplexHandler {
  private boolean headOnly;

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    if (message instanceof HttpRequest request) headOnly = request.method().equals(HttpMethod.HEAD);
    ctx.fireChannelRead(message);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    if (headOnly && message instanceof HttpContent body)
      body.content().skipBytes(body.content().readableBytes());
    ctx.write(message, promise);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    // A close would go on waiting for the window.
    if (event instanceof IdleStateEvent)
      ctx.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.CANCEL));
    ctx.fireUserEventTriggered(event);
  }
}

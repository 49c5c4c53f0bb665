package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code Expect: 100-continue}, for a server that does not aggregate. It runs on its
 * context's executor, and releases a rejected request and all that follows it.
 */
public class HttpServerExpectContinueHandler extends ChannelInboundHandlerAdapter {
  private boolean rejected;

  public HttpServerExpectContinueHandler() {}

  /** The interim response, or null to reject the request. */
  protected @Nullable HttpResponse acceptMessage(HttpRequest request) {
    return newContinue();
  }

  /** The connection is closed after it, as the client may or may not go on to send the body. */
  protected HttpResponse rejectResponse(HttpRequest request) {
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.EXPECTATION_FAILED);
    HttpUtil.setContentLength(response, 0);
    return response;
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!rejected
        && message instanceof HttpRequest request
        && HttpUtil.is100ContinueExpected(request)) {
      HttpResponse acceptance = acceptMessage(request);
      if (acceptance != null) proceed(ctx, request, acceptance);
      else reject(ctx, request);
    }
    if (rejected) ReferenceCountUtil.release(message);
    else ctx.fireChannelRead(message);
  }

  private void reject(ChannelHandlerContext ctx, HttpRequest request) {
    rejected = true;
    Exchanges.inTurn(
        ctx,
        request,
        () -> {
          HttpResponse rejection = rejectResponse(request);
          HttpUtil.setKeepAlive(rejection, false);
          ctx.writeAndFlush(rejection).addListener(ChannelFutureListener.CLOSE);
        });
  }

  static FullHttpResponse newContinue() {
    return new DefaultFullHttpResponse(
        HTTP_1_1, HttpResponseStatus.CONTINUE, Unpooled.EMPTY_BUFFER);
  }

  static void proceed(ChannelHandlerContext ctx, HttpRequest request, HttpResponse acceptance) {
    request.headers().remove(HttpHeaderNames.EXPECT);
    Exchanges.inTurn(
        ctx,
        request,
        () -> ctx.writeAndFlush(acceptance).addListener(ChannelFutureListener.CLOSE_ON_FAILURE));
  }
}

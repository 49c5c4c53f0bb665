package io.eddy.handler.codec.http;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayDeque;

/**
 * Closes the connection after a response if either side asked for that, or if nothing else can mark
 * the response's end. Requests behind the last one are dropped, as RFC 9112 section 9.6 requires.
 * It runs on its context's executor, and releases what it drops.
 */
public class HttpServerKeepAliveHandler extends ChannelDuplexHandler {
  private record Asked(boolean keepAlive, boolean mustBeTold, HttpMethod method) {}

  private final ArrayDeque<Asked> unanswered = new ArrayDeque<>(2);
  private boolean lastRequestSeen;
  private boolean dropping;
  private boolean lastResponseBegun;

  public HttpServerKeepAliveHandler() {}

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (message instanceof HttpRequest request) {
      dropping = lastRequestSeen || lastResponseBegun;
      if (!dropping) {
        lastRequestSeen = !HttpUtil.isKeepAlive(request);
        unanswered.add(
            new Asked(
                !lastRequestSeen,
                !request.protocolVersion().isKeepAliveDefault(),
                request.method()));
      }
    }
    if (dropping) ReferenceCountUtil.release(message);
    else ctx.fireChannelRead(message);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (message instanceof HttpResponse response && !response.status().isInterim()) begin(response);
    if (lastResponseBegun
        && (message instanceof LastHttpContent || message instanceof HttpChunkedInput)) {
      ctx.write(message, promise.unvoid().addListener(ChannelFutureListener.CLOSE));
    } else {
      ctx.write(message, promise);
    }
  }

  private void begin(HttpResponse response) {
    Asked asked = unanswered.poll();
    int code = response.status().code();
    if (asked == null) { // A server may speak unasked, as with a 408.
      lastResponseBegun |= code != 101 && !HttpUtil.isKeepAlive(response);
      return;
    }
    if (code == 101 || (code / 100 == 2 && asked.method.equals(HttpMethod.CONNECT))) {
      lastRequestSeen = false; // What follows an upgrade is no longer HTTP.
      return;
    }
    boolean delimited =
        code == 204
            || code == 205
            || code == 304
            || asked.method.equals(HttpMethod.HEAD)
            || HttpUtil.isContentLengthSet(response)
            || HttpUtil.isTransferEncodingChunked(response);
    if (!asked.keepAlive || !delimited || !HttpUtil.isKeepAlive(response)) {
      lastResponseBegun = true;
      HttpUtil.setKeepAlive(response, false);
    } else if (asked.mustBeTold) {
      response.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.KEEP_ALIVE);
    }
  }
}

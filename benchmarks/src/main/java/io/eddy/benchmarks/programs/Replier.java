package io.eddy.benchmarks.programs;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http2.DefaultHttp2DataFrame;
import io.eddy.handler.codec.http2.DefaultHttp2Headers;
import io.eddy.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.eddy.handler.codec.http2.Http2Headers;
import io.eddy.handler.codec.http2.Http2HeadersFrame;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** A server's last handler. It flushes once for each batch of reads. */
abstract class Replier extends ChannelInboundHandlerAdapter {
  @Override
  public final void channelReadComplete(ChannelHandlerContext ctx) {
    ctx.flush();
  }

  @Override
  public final void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    // A reset is how the load hangs up.
    if (cause instanceof IOException) ctx.close();
    else ctx.fireExceptionCaught(cause).close();
  }

  static final class Echo extends Replier {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ctx.write(message);
    }
  }

  static final class EagerEcho extends Replier {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ctx.writeAndFlush(message);
    }
  }

  static final class OffloadedEcho extends Replier {
    private static final Executor WORKER = Executors.newSingleThreadExecutor();

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      WORKER.execute(() -> ctx.writeAndFlush(message));
    }
  }

  /** Ends an HTTP/2 connection's pipeline. The streams have the replies. */
  static final class Silent extends Replier {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ReferenceCountUtil.release(message);
    }
  }

  /** The hello on an HTTP/2 stream. */
  @ChannelHandler.Sharable
  static final class StreamHello extends Replier {
    private final byte[] body;

    StreamHello(byte[] body) {
      this.body = body;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      if (message instanceof Http2HeadersFrame request) {
        boolean expected = "/plaintext".contentEquals(requireNonNull(request.headers().path()));
        var status = expected ? HttpResponseStatus.OK : HttpResponseStatus.BAD_REQUEST;
        Http2Headers headers = new DefaultHttp2Headers().status(status.codeAsText());
        headers.set(HttpHeaderNames.SERVER, "benchmark");
        headers.set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN);
        headers.setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
        ctx.write(new DefaultHttp2HeadersFrame(headers));
        ctx.write(new DefaultHttp2DataFrame(Unpooled.wrappedBuffer(body), true));
      }
      ReferenceCountUtil.release(message);
    }
  }

  /** Reads the path and a header, as a router would, and builds each response anew. */
  static final class Hello extends Replier {
    private final byte[] body;

    Hello(byte[] body) {
      this.body = body;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      if (message instanceof HttpRequest request) ctx.write(answer(request));
      ReferenceCountUtil.release(message);
    }

    private FullHttpResponse answer(HttpRequest request) {
      boolean expected = HttpUtil.isKeepAlive(request) && "/plaintext".equals(request.uri());
      var status = expected ? HttpResponseStatus.OK : HttpResponseStatus.BAD_REQUEST;
      var response =
          new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
      HttpHeaders headers = response.headers();
      headers.set(HttpHeaderNames.SERVER, "benchmark");
      headers.set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN);
      headers.setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
      return response;
    }
  }
}

package io.eddy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http2.DefaultHttp2DataFrame;
import io.eddy.handler.codec.http2.DefaultHttp2Headers;
import io.eddy.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.eddy.handler.codec.http2.Http2DataFrame;
import io.eddy.handler.codec.http2.Http2FrameCodecBuilder;
import io.eddy.handler.codec.http2.Http2HeadersFrame;
import io.eddy.handler.codec.http2.Http2MultiplexHandler;
import io.eddy.handler.codec.http2.Http2StreamFrame;
import java.net.SocketAddress;

/**
 * Greets each request over HTTP/2, and then sends its body back. Try {@code curl
 * --http2-prior-knowledge -d text http://localhost:8080/}.
 */
public final class Http2Server extends SimpleChannelInboundHandler<Http2StreamFrame> {
  public static void main(String[] arguments) throws InterruptedException {
    Launch.serve(group -> start(group, Launch.address(arguments, 0, 8080)));
  }

  static ChannelFuture start(EventLoopGroup group, SocketAddress address) {
    ChannelHandler streams =
        ChannelInitializer.of(stream -> stream.pipeline().addLast(new Http2Server()));
    return new ServerBootstrap()
        .group(group)
        .childHandler(connection ->
            connection
                .pipeline()
                .addLast(
                    Http2FrameCodecBuilder.forServer().build(), new Http2MultiplexHandler(streams)))
        .bind(address);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext ctx, Http2StreamFrame frame) {
    if (frame instanceof Http2DataFrame data) {
      ctx.writeAndFlush(new DefaultHttp2DataFrame(data.content().retain(), data.isEndStream()));
    } else if (frame instanceof Http2HeadersFrame head) {
      CharSequence method = head.headers().method(); // Trailers have none.
      boolean bodiless = HttpMethod.HEAD.asciiName().contentEquals(method);
      if (method != null) {
        var response = new DefaultHttp2Headers().status("200").set("content-type", "text/plain");
        ctx.write(new DefaultHttp2HeadersFrame(response));
      }
      ByteBuf text = Unpooled.copiedBuffer(method == null || bodiless ? "" : "Hello\n", UTF_8);
      ctx.writeAndFlush(new DefaultHttp2DataFrame(text, head.isEndStream()));
    }
  }
}

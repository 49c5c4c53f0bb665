package io.eddy.examples;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.group.ChannelGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpServerKeepAliveHandler;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.QueryStringDecoder;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.eddy.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.SocketAddress;

/** Serves a chat page, and the WebSocket room behind it, on one port. */
public final class WebServer {
  private static final int MAX_MESSAGE = 64 << 10;

  private WebServer() {}

  public static void main(String[] arguments) throws InterruptedException {
    Launch.serve(group -> start(group, Launch.address(arguments, 0, 8080)));
  }

  static ChannelFuture start(EventLoopGroup group, SocketAddress address) {
    byte[] page = page();
    ChannelGroup room = new DefaultChannelGroup(group.next());
    return new ServerBootstrap()
        .group(group)
        .childHandler(channel ->
            channel
                .pipeline()
                .addLast(
                    new HttpServerCodec(),
                    new HttpServerKeepAliveHandler(),
                    new HttpObjectAggregator(MAX_MESSAGE),
                    new Pages(page),
                    new WebSocketServerProtocolHandler("/chat"),
                    new WebSocketFrameAggregator(MAX_MESSAGE),
                    new Member(room)))
        .bind(address);
  }

  private static byte[] page() {
    try (InputStream page = requireNonNull(WebServer.class.getResourceAsStream("chat.html"))) {
      return page.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static final class Pages extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final byte[] page;

    Pages(byte[] page) {
      this.page = page;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
      if (request.decoderResult().isFailure()) {
        ctx.close(); // The codec answers it first.
        return;
      }
      // Browsers let any site open a WebSocket, so the room admits only its own page.
      String own = "http://" + request.headers().get(HttpHeaderNames.HOST);
      boolean ours = request.headers().get(HttpHeaderNames.ORIGIN, own).equals(own);
      switch (new QueryStringDecoder(request.uri()).rawPath()) {
        case "/" -> respond(ctx, HttpResponseStatus.OK, page);
        case "/chat" -> {
          if (ours) ctx.fireChannelRead(request.retain());
          else respond(ctx, HttpResponseStatus.FORBIDDEN, new byte[0]);
        }
        default -> respond(ctx, HttpResponseStatus.NOT_FOUND, new byte[0]);
      }
    }

    private static void respond(ChannelHandlerContext ctx, HttpResponseStatus status, byte[] html) {
      var response = new DefaultFullHttpResponse(HTTP_1_1, status, Unpooled.wrappedBuffer(html));
      response.headers().set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_HTML);
      HttpUtil.setContentLength(response, html.length);
      ctx.writeAndFlush(response);
    }
  }

  private static final class Member extends SimpleChannelInboundHandler<TextWebSocketFrame> {
    private final ChannelGroup room;

    Member(ChannelGroup room) {
      this.room = room;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      if (event instanceof WebSocketServerProtocolHandler.HandshakeComplete)
        room.add(ctx.channel());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, TextWebSocketFrame frame) {
      room.writeAndFlush(
          new TextWebSocketFrame(ctx.channel().id().asShortText() + ": " + frame.text()));
    }
  }
}

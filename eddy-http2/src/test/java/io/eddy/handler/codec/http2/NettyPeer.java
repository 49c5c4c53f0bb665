package io.eddy.handler.codec.http2;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpClientUpgradeHandler;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerUpgradeHandler;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http2.CleartextHttp2ServerUpgradeHandler;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.DefaultHttp2PingFrame;
import io.netty.handler.codec.http2.Http2ClientUpgradeCodec;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2FrameCodec;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2PingFrame;
import io.netty.handler.codec.http2.Http2ServerUpgradeCodec;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Netty as a server or a client. Every simple name in this file is Netty's. */
final class NettyPeer implements AutoCloseable {
  /** Notes what it reads, in the words of {@link Seen}. */
  static final class Heard extends ChannelInboundHandlerAdapter {
    final List<String> events = new CopyOnWriteArrayList<>();
    private long received;

    List<String> awaitClose() {
      Await.until("Netty's channel has closed", () -> events.contains("closed"));
      return events;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      if (message instanceof Http2DataFrame data) {
        if (!TestStream.matches(received, ByteBufUtil.getBytes(data.content())))
          events.add("corrupt");
        received += data.content().readableBytes();
        if (data.isEndStream()) events.add("end after " + received);
      } else if (message instanceof Http2HeadersFrame frame) {
        var text = new StringJoiner("|");
        frame.headers().forEach(field -> text.add(field.getKey() + "=" + field.getValue()));
        events.add(text + (frame.isEndStream() ? " end" : ""));
      } else if (message instanceof Http2PingFrame ping) {
        events.add("pong " + ping.content());
      } else if (message instanceof Http2GoAwayFrame goAway) {
        events.add("goaway " + goAway.errorCode());
      }
      ReferenceCountUtil.release(message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      events.add("closed");
    }
  }

  /** Sends each request's body and trailers back, padded. */
  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      if (message instanceof Http2DataFrame data) {
        ctx.writeAndFlush(new DefaultHttp2DataFrame(data.content(), data.isEndStream(), 17));
      } else if (message instanceof Http2HeadersFrame frame) {
        var reply = frame.headers();
        if (reply.method() != null) {
          if (reply.contains("expect")) ctx.write(frame(":status=100", false));
          reply = new DefaultHttp2Headers().status("200");
          if (frame.headers().contains("x-large"))
            reply.add("x-large", frame.headers().get("x-large"));
        }
        ctx.writeAndFlush(new DefaultHttp2HeadersFrame(reply, frame.isEndStream(), 17));
      }
    }
  }

  final Heard connection = new Heard();
  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private volatile Channel channel;

  private static ChannelHandler setUp(Consumer<Channel> setup) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel fresh) {
        setup.accept(fresh);
      }
    };
  }

  private static Http2FrameCodec codec(Http2FrameCodecBuilder builder) {
    return builder
        .initialSettings(new Http2Settings().maxHeaderListSize(65_536))
        .gracefulShutdownTimeoutMillis(-1)
        .build();
  }

  static Object frame(String fields, boolean isLast) {
    var headers = new DefaultHttp2Headers();
    RawPeer.parse(fields)
        .forEach(field -> headers.add(field.getKey().toString(), field.getValue().toString()));
    return new DefaultHttp2HeadersFrame(headers, isLast, 9);
  }

  static Object data(int length, boolean isLast) {
    return new DefaultHttp2DataFrame(
        Unpooled.wrappedBuffer(TestStream.bytes(0, length)), isLast, 9);
  }

  SocketAddress serve() {
    ChannelHandler streams = setUp(stream -> stream.pipeline().addLast(new Echo()));
    return new ServerBootstrap()
        .group(group)
        .channel(NioServerSocketChannel.class)
        .childHandler(
            setUp(fresh -> {
              channel = fresh;
              var http1 = new HttpServerCodec();
              var upgrade =
                  new HttpServerUpgradeHandler(
                      http1,
                      _ ->
                          new Http2ServerUpgradeCodec(
                              codec(Http2FrameCodecBuilder.forServer()),
                              new Http2MultiplexHandler(streams)),
                      1 << 20);
              ChannelHandler direct =
                  setUp(same ->
                      same.pipeline()
                          .addLast(
                              codec(Http2FrameCodecBuilder.forServer()),
                              new Http2MultiplexHandler(streams)));
              fresh
                  .pipeline()
                  .addLast(new CleartextHttp2ServerUpgradeHandler(http1, upgrade, direct));
            }))
        .bind(InetAddress.getLoopbackAddress(), 0)
        .syncUninterruptibly()
        .channel()
        .localAddress();
  }

  private void dial(SocketAddress address, ChannelHandler... handlers) {
    channel =
        new Bootstrap()
            .group(group)
            .channel(NioSocketChannel.class)
            .handler(setUp(fresh -> fresh.pipeline().addLast(handlers)))
            .connect(address)
            .syncUninterruptibly()
            .channel();
  }

  void connect(SocketAddress address) {
    dial(
        address,
        codec(Http2FrameCodecBuilder.forClient()),
        new Http2MultiplexHandler(new Heard()),
        connection);
  }

  Heard upgrade(SocketAddress address, int length) {
    var response = new Heard();
    var http1 = new HttpClientCodec();
    var upgrade =
        new Http2ClientUpgradeCodec(
            (Http2ConnectionHandler) codec(Http2FrameCodecBuilder.forClient()),
            new Http2MultiplexHandler(new Heard(), response));
    dial(address, http1, new HttpClientUpgradeHandler(http1, upgrade, 65_536), connection);
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.POST,
            "/echo",
            Unpooled.wrappedBuffer(TestStream.bytes(0, length)));
    request.headers().set("host", "a.test").setInt("content-length", length);
    channel.writeAndFlush(request);
    return response;
  }

  Heard send(Object... frames) {
    var response = new Heard();
    Channel stream =
        new Http2StreamChannelBootstrap(channel)
            .handler(response)
            .open()
            .syncUninterruptibly()
            .getNow();
    for (Object frame : frames) stream.writeAndFlush(frame);
    return response;
  }

  void ping(long content) {
    channel.writeAndFlush(new DefaultHttp2PingFrame(content));
  }

  void closeConnection() {
    channel.close();
  }

  @Override
  public void close() {
    group.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly();
  }
}

package io.eddy.examples.replicatedlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoop;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.handler.codec.string.StringDecoder;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Carries lines to the other replicas. Any line may be lost, since Raft repeats what matters. */
final class Peers {
  static final int MAX_LINE = 4096;

  private final EventLoop loop;
  private final Map<String, ? extends SocketAddress> addresses;
  private final Consumer<String> reader;
  private final Map<String, ChannelFuture> connections = new HashMap<>();

  Peers(EventLoop loop, Map<String, ? extends SocketAddress> addresses, Consumer<String> reader) {
    this.loop = loop;
    this.addresses = addresses;
    this.reader = reader;
  }

  ChannelFuture listen(SocketAddress address) {
    return new ServerBootstrap().group(loop).childHandler(this::readLines).bind(address);
  }

  void send(String peer, String line) {
    ChannelFuture known = connections.get(peer);
    ChannelFuture connection =
        known == null || (known.isDone() && !known.channel().isActive()) ? connect(peer) : known;
    connection.addListener(_ -> {
      Channel channel = connection.channel();
      if (channel.isActive() && channel.isWritable())
        channel.writeAndFlush(Unpooled.copiedBuffer(line + "\n", UTF_8), channel.voidPromise());
    });
  }

  private ChannelFuture connect(String peer) {
    ChannelFuture connection =
        new Bootstrap()
            .group(loop)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 1000)
            .handler(this::readLines)
            .connect(addresses.get(peer));
    connections.put(peer, connection);
    return connection;
  }

  private void readLines(Channel channel) {
    channel
        .pipeline()
        .addLast(
            new LineBasedFrameDecoder(MAX_LINE),
            new StringDecoder(UTF_8),
            new SimpleChannelInboundHandler<String>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, String line) {
                reader.accept(line);
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                ctx.close();
              }
            });
  }
}

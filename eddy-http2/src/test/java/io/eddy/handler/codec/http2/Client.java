package io.eddy.handler.codec.http2;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelInitializer;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.codec.http.HttpClientUpgradeHandler;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.testkit.Net;
import io.eddy.testkit.TestStream;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An Eddy client with stream channels. */
final class Client {
  final Seen connection = new Seen();
  final Seen upgraded = new Seen();
  final List<Seen> pushes = new CopyOnWriteArrayList<>();

  private Http2MultiplexHandler multiplexer() {
    return new Http2MultiplexHandler(
        ChannelInitializer.of(stream -> {
          var seen = new Seen();
          stream.pipeline().addLast(seen);
          pushes.add(seen);
        }),
        upgraded);
  }

  void install(Channel channel) {
    install(channel, Http2FrameCodecBuilder.forClient());
  }

  void install(Channel channel, Http2FrameCodecBuilder codec) {
    channel.pipeline().addLast(codec.build(), multiplexer(), connection);
  }

  /** Sends the request over HTTP/1.1, and has {@link #upgraded} read the response. */
  void upgrade(Net net, SocketAddress address, String path, int length) {
    var http1 = new HttpClientCodec();
    var upgrade =
        new Http2ClientUpgradeCodec(
            (Http2ConnectionHandler) Http2FrameCodecBuilder.forClient().build(), multiplexer());
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            length == 0 ? HttpMethod.GET : HttpMethod.POST,
            path,
            TestStream.buffer(0, length));
    request.headers().set("host", "a.test").setInt("content-length", length);
    net.connect(
            net.loop(),
            address,
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        http1, new HttpClientUpgradeHandler(http1, upgrade, 65_536), connection))
        .writeAndFlush(request);
  }

  <S extends Seen> S open(S seen, Object... frames) {
    Channel stream =
        new Http2StreamChannelBootstrap(connection.channel)
            .handler(seen)
            .open()
            .syncUninterruptibly()
            .getNow();
    for (Object frame : frames) stream.write(frame);
    stream.flush();
    return seen;
  }

  Seen send(Object... frames) {
    return open(new Seen(), frames);
  }

  Seen get(String path) {
    return send(RawPeer.head(RawPeer.GET + path.substring(1), true));
  }
}

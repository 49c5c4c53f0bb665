package io.eddy.handler.codec.http2;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.Logs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Tests of one connection on an embedded channel, whose clock moves only when they say. */
abstract class OnEmbeddedChannel {
  final Logs logs = new Logs();
  final Seen connection = new Seen();

  /** The handlers of the streams that the peer has opened. */
  final List<Seen> streams = new ArrayList<>();

  final Client client = new Client();
  EmbeddedChannel channel;
  RawPeer peer;

  final void attach(ChannelHandler... handlers) {
    detach();
    channel = new EmbeddedChannel(handlers);
    channel.freezeTime();
    peer = new RawPeer(channel);
  }

  final void serve() {
    serve(Http2FrameCodecBuilder.forServer());
  }

  final void serve(Http2FrameCodecBuilder codec) {
    serve(
        codec,
        stream -> {
          streams.add(new Seen());
          stream.pipeline().addLast(streams.getLast());
        });
  }

  final void serve(Http2FrameCodecBuilder codec, ChannelInitializer.Setup<Channel> setup) {
    attach(codec.build(), new Http2MultiplexHandler(ChannelInitializer.of(setup)), connection);
    peer.startAsClient(new Http2Settings()).drain();
    connection.events.clear();
  }

  final void connect() {
    connect(Http2FrameCodecBuilder.forClient(), new Http2Settings());
  }

  final void connect(Http2FrameCodecBuilder codec, Http2Settings ofServer) {
    attach(ChannelInitializer.of(fresh -> client.install(fresh, codec)));
    peer.startAsServer(ofServer).drain();
  }

  /** Opens a stream, and returns its channel. */
  final Channel request(int id, String fields, boolean isLast) {
    peer.headers(id, fields, isLast);
    return streams.getLast().channel;
  }

  final void pass(long seconds) {
    for (int i = 0; i < seconds * 10; i++) {
      channel.advanceTimeBy(100, MILLISECONDS);
      channel.runPendingTasks();
    }
  }

  @AfterEach
  final void closeConnection() {
    try (logs) {
      detach();
    }
  }

  private void detach() {
    if (channel == null) return;
    if (channel.isOpen()) channel.pipeline().firstContext().close();
    streams.forEach(stream -> stream.channel.close());
    channel.finishAndReleaseAll();
  }
}

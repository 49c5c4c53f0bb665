package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.Transport;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import java.net.SocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Both ends run in one JVM with a heap of 128 MB. */
class SmallHeapTest {
  private static final int STREAMS = 10_000;
  private static final long GIGABYTE = 1L << 30;

  private static String run(String job) throws Exception {
    ChildJvm child =
        ChildJvm.run(
            SmallHeapTest.class,
            List.of(
                "-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED"),
            job);
    assertThat(child.exitCode()).as(child.output()).isZero();
    return child.output().strip();
  }

  @Test
  void tenThousandOpenStreams() throws Exception {
    assertThat(run("streams")).contains(STREAMS + " streams were open and were answered");
  }

  @Test
  void aBodyOfOneGigabyte() throws Exception {
    assertThat(run("body")).contains("[" + POST + ", end after " + GIGABYTE + "]");
  }

  public static void main(String[] arguments) throws Exception {
    try (var net = new Net(Transport.best())) {
      var settings = new Http2Settings().maxConcurrentStreams(STREAMS).initialWindowSize(4 << 20);
      var upload = new Seen();
      boolean isBody = arguments[0].equals("body");
      SocketAddress address =
          net.serve(
              net.loop(),
              channel ->
                  channel
                      .pipeline()
                      .addLast(
                          Http2FrameCodecBuilder.forServer().initialSettings(settings).build(),
                          new Http2MultiplexHandler(
                              ChannelInitializer.of(stream ->
                                  stream.pipeline().addLast(isBody ? upload : new Site()))),
                          new Seen()));
      var client = new Client();
      net.connect(net.loop(), address, client::install);
      System.out.println(isBody ? sendBody(client, upload) : openStreams(client));
    }
  }

  private static String openStreams(Client client) {
    List<Seen> all =
        client
            .connection
            .channel
            .eventLoop()
            .submit(() ->
                IntStream.range(0, STREAMS)
                    .mapToObj(_ -> client.send(head(POST + "echo", false), body(0, 100, false)))
                    .toList())
            .syncUninterruptibly()
            .getNow();
    for (Seen each : all) Await.until("it is open at both ends", () -> each.received() == 100);
    for (Seen each : all) each.channel.writeAndFlush(body(100, 100, true));
    return all.stream().filter(each -> each.awaitClose().contains("end after 200")).count()
        + " streams were open and were answered";
  }

  /** The writer pays no heed to writability, so only the budget paces it. */
  private static List<String> sendBody(Client client, Seen upload) {
    Channel stream = client.send(head(POST, false)).channel;
    stream.config().setOption(ChannelOption.STALL_MILLIS, 30_000);
    int step = 64 << 10;
    for (long at = 0; at < GIGABYTE; at += step)
      stream.writeAndFlush(body(at, step, at + step == GIGABYTE));
    Await.until("the body has ended", () -> upload.events.size() > 1);
    assertThat(upload.received()).isEqualTo(GIGABYTE);
    return List.copyOf(upload.events);
  }
}

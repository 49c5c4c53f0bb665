package io.eddy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelInitializer;
import io.eddy.handler.traffic.GlobalChannelTrafficShapingHandler;
import io.eddy.handler.traffic.GlobalTrafficShapingHandler;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Traffic shaping keeps to the simulated clock. */
class ShapingTest {
  private static final int KB = 1000;

  private static Channel connect(Simulation sim, ChannelInitializer.Setup<Channel> setup)
      throws InterruptedException {
    return new Bootstrap()
        .group(sim.host("client").group())
        .handler(setup)
        .connect("server", 80)
        .sync()
        .channel();
  }

  private static List<Recorder> serve(Simulation sim, ChannelHandler... shapers)
      throws InterruptedException {
    List<Recorder> readers = new ArrayList<>();
    new ServerBootstrap()
        .group(sim.host("server").group())
        .childHandler(child -> {
          readers.add(new Recorder());
          child.pipeline().addLast(shapers).addLast(readers.getLast());
        })
        .bind(80)
        .sync();
    return readers;
  }

  private static void sendAndClose(Channel channel, int pieces, int size) {
    for (int i = 0; i < pieces; i++)
      channel.writeAndFlush(TestStream.buffer((long) i * size, size));
    channel.close();
  }

  @Test
  void channelsShareAGlobalLimitEvenly() throws Exception {
    try (var sim = new Simulation(1)) {
      List<Recorder> readers = serve(sim);
      var shaper = new GlobalTrafficShapingHandler(sim.host("client").group(), 10 * KB, 0);
      List<Channel> writers = new ArrayList<>();
      for (int i = 0; i < 2; i++)
        writers.add(connect(sim, channel -> channel.pipeline().addLast(shaper)));
      for (Channel writer : writers) sendAndClose(writer, 100, KB);
      sim.runFor(Duration.ofSeconds(10));
      for (Recorder reader : readers) assertThat(reader.received()).isBetween(48L * KB, 52L * KB);
      sim.runFor(Duration.ofSeconds(11));
      assertThat(readers)
          .hasSize(2)
          .allMatch(reader -> reader.isFinished() && reader.received() == 100 * KB);
      assertThat(shaper.queuesSize()).isZero();
      assertThat(shaper.trafficCounter().cumulativeWrittenBytes()).isEqualTo(200 * KB);
      shaper.release();
    }
  }

  @Test
  void aChannelsOwnReadLimitHoldsUnderALooserGlobalOne() throws Exception {
    try (var sim = new Simulation(1)) {
      var shaper =
          new GlobalChannelTrafficShapingHandler(
              sim.host("server").group(), 0, 1000 * KB, 0, 100 * KB);
      List<Recorder> readers = serve(sim, shaper);
      sendAndClose(connect(sim, _ -> {}), 20, 100 * KB);
      sim.runFor(Duration.ofSeconds(10));
      Recorder reader = readers.getFirst();
      assertThat(reader.received()).isBetween(900L * KB, 1100L * KB);
      assertThat(reader.channel().config().isAutoRead()).isTrue();
      assertThat(shaper.channelTrafficCounters())
          .singleElement()
          .matches(counter -> counter.cumulativeReadBytes() == reader.received());
      sim.runUntil("all is read", Duration.ofSeconds(12), reader::isFinished);
      assertThat(reader.received()).isEqualTo(2000 * KB);
      shaper.release();
    }
  }
}

package io.eddy.channel.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import org.junit.jupiter.api.Test;

class VoidWritesTest extends OnEveryDriver {
  @Test
  void aVoidWriteReachesMembersAndItsFailureTheirPipelines() throws Exception {
    var recorder = new Recorder();
    var wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(recorder));
    var group = new DefaultChannelGroup(wire.channel().eventLoop());
    group.add(wire.channel());
    group.write(TestStream.buffer(0, 5), ChannelMatchers.all(), true);
    group.writeAndFlush(TestStream.buffer(5, 5), ChannelMatchers.all(), true);
    wire.peer().receive(10);
    group.writeAndFlush("no encoder takes this", ChannelMatchers.all(), true);
    net.until("the failure is reported", () -> !recorder.failures.isEmpty());
    group.deregister().sync();
    assertThat(wire.channel().isRegistered()).isFalse();
    group.close().sync();
  }
}

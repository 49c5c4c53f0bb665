package io.eddy.channel.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ChannelGroupTest extends OnEveryDriver {
  private final ChannelGroup group = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE, true);

  @Test
  void writesReachMatchingMembersAndFailuresNameTheirChannels() throws Exception {
    EventLoopGroup loops = net.group(builder -> builder.loops(2));
    List<Net.Wire> wires =
        List.of(
            net.wire(loops, group::add), net.wire(loops, group::add), net.wire(loops, group::add));
    group.add(net.listen(loops, _ -> {}));
    Channel odd = wires.getFirst().channel();
    group.writeAndFlush(TestStream.buffer(0, 5 * KB), ChannelMatchers.isNot(odd)).sync();
    ((DuplexChannel) odd).shutdownOutput().sync();
    ChannelGroupFuture partial = group.writeAndFlush(TestStream.buffer(5 * KB, 1)).await();
    assertThat(partial.isPartialFailure() && partial.isPartialSuccess()).isTrue();
    assertThat(partial.cause().iterator().next().getKey()).isSameAs(odd);

    group.close().sync();
    for (Net.Wire wire : wires)
      assertThat(wire.peer().receiveToEnd()).isEqualTo(wire.channel() == odd ? 0 : 5 * KB + 1);
    Channel late = net.wire(loops, _ -> {}).channel();
    group.add(late);
    late.closeFuture().sync();
    Await.until("closed channels have left", group::isEmpty);
  }

  @Test
  void aGroupOfOneStalledMemberNeitherPausesTheSourceNorHoldsUpAThread() throws Exception {
    EventLoopGroup loop = net.group(builder -> builder.writeBudget(8 * MB));
    Map<ChannelOption<?>, Object> patient =
        Map.of(ChannelOption.STALL_MILLIS, 600_000, ChannelOption.WRITER_WAIT_MILLIS, 600_000);
    Channel member = net.wire(loop, channel -> channel.config().setOptions(patient)).channel();
    group.add(member);
    net.wire(
            loop,
            channel ->
                channel.pipeline().addLast(Handlers.onRead((_, data) -> group.writeAndFlush(data))))
        .peer()
        .send(3 * MB);
    for (int i = 0; i < 200; i++) group.writeAndFlush(TestStream.buffer(0, 64 * KB));
    member.closeFuture().sync();
    assertThat(member.write(Unpooled.EMPTY_BUFFER).await().cause())
        .isInstanceOf(ChannelEvictedException.class);
  }

  @Test
  void anUnregisteredMemberFailsAlone() throws Exception {
    group.add(new NioSocketChannel());
    Net.Wire wire = net.wire(net.loop(), group::add);
    assertThat(group.writeAndFlush(TestStream.buffer(0, 5)).await().isPartialFailure()).isTrue();
    assertThat(wire.peer().receive(5)).isEqualTo(5);
  }

  @Test
  void aListenerIsGivenTheGroupsFuture() throws Exception {
    Channel member = net.wire(net.loop(), group::add).channel();
    var heard = new CompletableFuture<ChannelGroupFuture>();
    group.close().addListener((ChannelGroupFutureListener) heard::complete);
    assertThat(heard.get().find(member).isSuccess()).isTrue();
  }
}

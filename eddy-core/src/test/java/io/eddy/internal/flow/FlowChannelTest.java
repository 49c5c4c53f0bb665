package io.eddy.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The flow layer on a scripted conduit. Each step runs on the loop, and its tasks after it. */
class FlowChannelTest {
  private final EventLoopGroup group =
      EventLoopGroup.builder().loops(1).transport(Transport.NIO).build();
  private final Reactor loop = (Reactor) group.next();
  private final List<Object> seen = new ArrayList<>();

  @AfterEach
  void endLoop() {
    group.shutdownNow();
    group.terminationFuture().syncUninterruptibly();
  }

  private ScriptedChannel open(Consumer<Object> onRead) {
    var channel = new ScriptedChannel();
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object message) {
                onRead.accept(message);
              }
            });
    step(() -> loop.register(channel));
    return channel;
  }

  private void step(Runnable action) {
    loop.submit(action).syncUninterruptibly();
    for (int i = 0; i < 3; i++) loop.submit(() -> {}).syncUninterruptibly();
  }

  @Test
  void writesSucceedInOrderAsTheConduitTakesThem() {
    ScriptedChannel channel = open(seen::add);
    List<ChannelFuture> writes = Stream.of("a", "b", "c").map(channel::writeAndFlush).toList();
    ChannelFuture unflushed = channel.write("d");
    step(() -> channel.makeRoom(2));
    assertThat(writes).extracting(ChannelFuture::isSuccess).containsExactly(true, true, false);
    step(() -> channel.makeRoom(9));
    assertThat(channel.sent).containsExactly("a", "b", "c");
    channel.close().syncUninterruptibly();
    assertThat(unflushed.isSuccess() && channel.conduitClosed).isTrue();
  }

  @Test
  void theConduitIsToldHowMuchIsWanted() {
    ScriptedChannel channel = open(seen::add);
    assertThat(channel.demand).isEqualTo(ReadDemand.ALL);
    step(() -> channel.config().setAutoRead(false));
    assertThat(channel.demand).isEqualTo(ReadDemand.HANG_UP);
    step(channel::read);
    assertThat(channel.demand).isEqualTo(ReadDemand.ONE);
    step(() -> channel.arrive("asked for", "extra"));
    step(channel::end);
    assertThat(seen).containsExactly("asked for");
    assertThat(channel.demand).isEqualTo(ReadDemand.NONE);
    assertThat(channel.isOpen()).isTrue();
    step(channel::read);
    assertThat(seen).containsExactly("asked for", "extra");
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void oneHandlersResumeDoesNotEndAnothersPause() {
    ScriptedChannel channel = open(seen::add);
    Runnable first = Flow.of(channel).pauseReads();
    Runnable second = Flow.of(channel).pauseReads();
    step(() -> channel.arrive("held"));
    step(first);
    assertThat(seen).isEmpty();
    step(second);
    assertThat(seen).containsExactly("held");
  }

  @Test
  void aChildsDeliveryDoesNotEraseItsParentAsTheReader() {
    ScriptedChannel child = open(_ -> seen.add(loop.reader()));
    ScriptedChannel parent =
        open(message -> {
          child.arrive(message);
          seen.add(loop.reader());
        });
    step(() -> parent.arrive("frame"));
    assertThat(seen).containsExactly(child, parent);
  }

  @Test
  void aSourceIsPausedForItsSinkUntilHalfHasGone() {
    ScriptedChannel sink = open(seen::add);
    ScriptedChannel source = open(sink::writeAndFlush);
    source.setOption(ChannelOption.READ_PAUSE_BYTES, 4000);
    for (int i = 0; i < 4; i++) {
      assertThat(source.demand).isEqualTo(ReadDemand.ALL);
      step(() -> source.arrive("x".repeat(1000)));
    }
    step(() -> sink.makeRoom(2));
    assertThat(source.demand).isEqualTo(ReadDemand.HANG_UP);
    step(() -> sink.makeRoom(1));
    assertThat(source.demand).isEqualTo(ReadDemand.ALL);
  }

  @Test
  void aFailedSendFailsItsWriteOnlyAfterTheInput() {
    ScriptedChannel channel = open(seen::add);
    channel.config().setAutoRead(false);
    channel.sendFailure = new IOException("gone");
    step(() -> channel.writeAndFlush("lost").addListener(write -> seen.add(write.cause())));
    step(() -> channel.arrive("last", "words"));
    step(channel::end);
    assertThat(seen).containsExactly("last", "words", channel.sendFailure);
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void aFailedSendClosesEvenIfTheInputNeverEnds() {
    ScriptedChannel channel = open(seen::add);
    channel.setOption(ChannelOption.STALL_MILLIS, 10);
    channel.sendFailure = new IOException("gone");
    assertThat(channel.writeAndFlush("lost").awaitUninterruptibly().cause())
        .isSameAs(channel.sendFailure);
  }

  @Test
  void aConduitThatReportsOnAnotherThreadIsCaught() {
    ScriptedChannel channel = open(seen::add);
    assertThatThrownBy(() -> channel.arrive("stray")).isInstanceOf(AssertionError.class);
  }
}

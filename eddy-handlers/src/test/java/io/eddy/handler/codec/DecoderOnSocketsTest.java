package io.eddy.handler.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.internal.flow.Flow;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.io.DataOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DecoderOnSocketsTest extends OnEveryDriver {
  private Net.Wire frames(EventLoopGroup group, Recorder recorder) throws Exception {
    return net.wire(
        group,
        channel ->
            channel
                .pipeline()
                .addLast(new LengthFieldBasedFrameDecoder(100 * MB, 0, 4, 0, 4), recorder));
  }

  private static void announce(Net.Wire wire, int length) throws Exception {
    new DataOutputStream(wire.peer().socket.getOutputStream()).writeInt(length);
  }

  @Test
  void unfinishedFramesCountAgainstTheBudget() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.writeBudget(4 * MB));
    List<Recorder> recorders = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      recorders.add(new Recorder());
      Net.Wire wire = frames(group, recorders.getLast());
      announce(wire, MB);
      wire.peer().send(MB - 1);
    }
    net.until("most are gone", () -> recorders.stream().filter(Recorder::isFinished).count() >= 7);
    assertThat(recorders.stream().filter(Recorder::isFinished))
        .hasSizeLessThan(10)
        .allMatch(gone -> gone.failures.element() instanceof ChannelEvictedException);
  }

  @Test
  void aLoneFrameLargerThanTheBudgetArrives() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = frames(net.group(builder -> builder.writeBudget(4 * MB)), recorder);
    announce(wire, 20 * MB);
    wire.peer().send(20 * MB);
    net.until("it arrives", () -> recorder.received() == 20 * MB);
  }

  @Test
  void aSubclassOfThePrependerSeesAndChangesItsParts() throws Exception {
    var prepender =
        new LengthFieldPrepender(1) {
          @Override
          protected void encode(ChannelHandlerContext ctx, ByteBuf message, List<Object> out)
              throws Exception {
            super.encode(ctx, message, out);
            out.addFirst(((ByteBuf) out.getFirst()).copy());
          }
        };
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(prepender));
    wire.channel().writeAndFlush(Unpooled.wrappedBuffer(new byte[] {7, 8}));
    assertThat(wire.peer().socket.getInputStream().readNBytes(4)).containsExactly(2, 2, 7, 8);
  }

  @Test
  void repliesToOneReadAreSentTogether() throws Exception {
    Queue<Long> sentBefore = new ConcurrentLinkedQueue<>();
    var wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new FixedLengthFrameDecoder(10),
                        Handlers.onRead((ctx, frame) -> {
                          sentBefore.add(Flow.of(channel).sent());
                          ctx.writeAndFlush(frame);
                        })));
    wire.peer().roundTrip(500);
    assertThat(sentBefore).hasSize(50).containsOnly(0L);
  }

  @Test
  void lastFrameOfAReadIsNotHeldBack() throws Exception {
    Queue<Long> sentAfter = new ConcurrentLinkedQueue<>();
    var wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new FixedLengthFrameDecoder(10),
                        Handlers.onRead((ctx, frame) -> {
                          ctx.writeAndFlush(frame);
                          sentAfter.add(Flow.of(channel).sent());
                        })));
    wire.peer().roundTrip(10);
    wire.peer().roundTrip(30);
    net.until("all are answered", () -> sentAfter.size() == 4);
    // io_uring sends with the turn's next submission, which is after the handler.
    if (transport == Transport.IO_URING) assertThat(sentAfter).containsExactly(0L, 10L, 10L, 10L);
    else assertThat(sentAfter).containsExactly(10L, 10L, 10L, 40L);
  }

  @Test
  void wholeFramesAreAnsweredWhileTheNextIsPartial() throws Exception {
    var wire =
        net.wire(
            net.loop(),
            channel ->
                channel.pipeline().addLast(new FixedLengthFrameDecoder(10), Handlers.echo()));
    wire.peer().send(25);
    assertThat(wire.peer().receive(20)).isEqualTo(20);
  }

  @Test
  void queuedRepliesKeepTheirBytesWhileLaterFramesAreJoined() throws Exception {
    int frame = 5003;
    var wire =
        net.wire(
            net.loop(),
            channel ->
                channel.pipeline().addLast(new FixedLengthFrameDecoder(frame), Handlers.echo()));
    wire.peer().sendInBackground(2000L * frame);
    assertThat(wire.peer().receive(2000L * frame)).isEqualTo(2000L * frame);
  }

  @Test
  void anOffloadedDecoderThatRemovesItselfHandsOnTheRestInOrder() throws Exception {
    var recorder = new Recorder();
    var calls = new AtomicInteger();
    var decoder =
        new ByteToMessageDecoder() {
          @Override
          protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
            out.add(in.readRetainedSlice(1));
            if (calls.incrementAndGet() == 1) ctx.pipeline().remove(this);
          }
        };
    try (var group = new VirtualThreadEventExecutorGroup()) {
      var wire =
          net.wire(
              net.loop(), channel -> channel.pipeline().addLast(group, decoder).addLast(recorder));
      wire.peer().send(2 * MB);
      wire.peer().close();
      net.until("it ends", recorder::isFinished);
    }
    assertThat(recorder.received()).isEqualTo(2 * MB);
    assertThat(calls).hasValue(1);
  }
}

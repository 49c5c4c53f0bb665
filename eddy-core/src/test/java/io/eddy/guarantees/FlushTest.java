package io.eddy.guarantees;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.internal.flow.Flow;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.internal.Cancellation;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flushes are cheap, and writes keep their order. */
class FlushTest extends OnEveryDriver {
  @Test
  void flushesAreJoinedWhileTasksWaitUpToALimit() throws Exception {
    EventLoopGroup loop = net.group(builder -> builder.ticker(() -> 0));
    Net.Wire wire = net.wire(loop, _ -> {});
    List<Long> sentAfterEach = new CopyOnWriteArrayList<>();
    loop.execute(() -> {
      for (int i = 0; i < 100; i++) {
        long position = (long) i * KB;
        loop.execute(() -> {
          wire.channel().writeAndFlush(TestStream.buffer(position, KB));
          sentAfterEach.add(Flow.of(wire.channel()).sent());
        });
      }
    });
    assertThat(wire.peer().receive(100 * KB)).isEqualTo(100 * KB);
    assertThat(sentAfterEach.subList(0, 50)).containsOnly(0L);
    assertThat(sentAfterEach.subList(65, 99).stream().distinct())
        .singleElement()
        .matches(sent -> sent > 50 * KB && sent <= 64 * KB);
  }

  @Test
  void aLoneFlushGoesOutAtOnceOrWithTheNextSubmission() throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    Net.turns(wire.channel().eventLoop());
    boolean doneAtOnce =
        wire.channel()
            .eventLoop()
            .submit(() -> wire.channel().writeAndFlush(TestStream.buffer(0, 1)).isDone())
            .get();
    assertThat(doneAtOnce).isEqualTo(transport != Transport.IO_URING);
    assertThat(wire.peer().receive(1)).isEqualTo(1);
  }

  @Test
  void joinedFlushesDoNotMakeAChannelUnwritable() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire =
        net.wire(net.loop(), channel -> channel.config().setWriteBufferHighWaterMark(4 * KB));
    wire.channel().pipeline().addLast(recorder);
    wire.channel()
        .eventLoop()
        .submit(() -> {
          wire.channel().eventLoop().execute(() -> {});
          for (int i = 0; i < 2000; i++)
            wire.channel().writeAndFlush(TestStream.buffer(10L * i, 10));
        })
        .sync();
    assertThat(wire.peer().receive(20_000)).isEqualTo(20_000);
    assertThat(recorder.events).doesNotContain("unwritable");
  }

  @Test
  void waitingOnTheLoopForAFlushedWritePerformsItEvenInsideAListener() throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    Channel channel = wire.channel();
    var inListener = new CompletableFuture<Boolean>();
    channel
        .eventLoop()
        .submit(() -> {
          channel.eventLoop().execute(() -> {});
          return channel
              .writeAndFlush(TestStream.buffer(0, 5))
              .addListener(_ ->
                  inListener.complete(
                      channel.writeAndFlush(TestStream.buffer(5, 5)).sync().isSuccess()))
              .sync();
        })
        .sync();
    assertThat(inListener.get()).isTrue();
    assertThat(wire.peer().receive(10)).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({"1,50000", "70000,300"})
  void aChainOfWritesFromListenersKeepsTheStackShallow(int size, int count) throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    var deepest = new AtomicLong();
    new ChannelFutureListener() {
      private int written;

      @Override
      public void operationComplete(ChannelFuture previous) {
        if (written % 100 == 0)
          deepest.accumulateAndGet(StackWalker.getInstance().walk(Stream::count), Math::max);
        if (written < count)
          wire.channel()
              .writeAndFlush(TestStream.buffer((long) size * written++, size))
              .addListener(this);
      }
    }.operationComplete(null);
    assertThat(wire.peer().receive((long) size * count)).isEqualTo((long) size * count);
    assertThat(deepest.get()).isLessThan(300);
  }

  @Test
  void writingWhileWritableStreamsToTheEnd() throws Exception {
    int total = 20 * MB;
    Net.Wire wire =
        net.wire(
            net.group(builder -> builder.writeBudget(2 * MB)),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new ChannelInboundHandlerAdapter() {
                          private int written;

                          @Override
                          public void channelActive(ChannelHandlerContext ctx) {
                            channelWritabilityChanged(ctx);
                          }

                          @Override
                          public void channelWritabilityChanged(ChannelHandlerContext ctx) {
                            while (written < total && ctx.channel().isWritable()) {
                              written += 512;
                              ctx.writeAndFlush(TestStream.buffer(written - 512, 512));
                            }
                          }
                        }));
    assertThat(wire.peer().receive(total)).isEqualTo(total);
  }

  @Test
  void aThreadsTasksWritesAndPipelineChangesKeepTheirOrder() throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    Channel channel = wire.channel();
    for (int round = 0; round < 3000; round++) {
      int at = 3 * round;
      channel
          .eventLoop()
          .execute(() -> {
            channel.writeAndFlush(TestStream.buffer(at, 1));
            channel.writeAndFlush(TestStream.buffer(at + 1, 1));
          });
      channel
          .pipeline()
          .addLast(
              "encoder",
              new ChannelOutboundHandlerAdapter() {
                @Override
                public void write(
                    ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                  ctx.write(
                      message instanceof Integer position
                          ? TestStream.buffer(position, 1)
                          : message,
                      promise);
                }
              });
      channel.writeAndFlush(at + 2);
      channel.pipeline().remove("encoder");
    }
    channel.close();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(9000);
  }

  @Test
  void aBufferReleasedByMistakeAfterItsWriteStillSendsItsOwnBytes() throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    wire.channel()
        .eventLoop()
        .submit(() -> {
          ByteBuf written = TestStream.buffer(0, 128 * KB);
          wire.channel().write(written);
          written.release();
          TestStream.buffer(7, 128 * KB).release();
          wire.channel().flush();
        })
        .sync();
    assertThat(wire.peer().receive(128 * KB)).isEqualTo(128 * KB);
  }

  @Test
  void aFailedWriteIsLoggedOnlyIfNobodyLooksAndAtABoundedRate() throws Exception {
    Channel channel = net.wire(net.loop(), _ -> {}).channel();
    channel.eventLoop().submit(() -> channel.writeAndFlush(1).addListener(_ -> {})).sync();
    channel.eventLoop().submit(() -> channel.writeAndFlush(2L).cause()).sync();
    for (int i = 0; i < 500; i++) channel.writeAndFlush(new BitSet());
    channel.eventLoop().parent().close();
    assertThat(logs.lines())
        .hasSizeBetween(1, 10)
        .allMatch(line ->
            line.contains(channel.id().asShortText())
                && line.contains("BitSet")
                && line.contains("encodes"));
  }

  @Test
  void aFailedWriteThatLosesNothingIsNotLogged() throws Exception {
    @SuppressWarnings("serial")
    class Cancelled extends Exception implements Cancellation {}
    Channel channel = net.wire(net.loop(), _ -> {}).channel();
    channel.close().sync();
    channel
        .eventLoop()
        .submit(() -> {
          channel.writeAndFlush(Unpooled.EMPTY_BUFFER);
          channel
              .pipeline()
              .addLast(
                  new ChannelOutboundHandlerAdapter() {
                    @Override
                    public void write(
                        ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                      promise.setFailure(
                          message.equals("cancelled") ? new Cancelled() : new Exception("lost"));
                    }
                  });
          channel.write("cancelled");
          channel.write("wanted");
        })
        .sync();
    channel.eventLoop().parent().close();
    assertThat(logs.lines()).singleElement().asString().contains("lost");
  }

  @Test
  void anEndlessChainOfWritesLetsTasksRun() throws Exception {
    Net.Wire wire =
        net.wire(net.loop(), channel -> channel.setOption(ChannelOption.SO_SNDBUF, 4 * MB));
    var taskRan = new CompletableFuture<Integer>();
    var chain =
        new ChannelFutureListener() {
          private int written;

          @Override
          public void operationComplete(ChannelFuture previous) {
            if (written == 1)
              wire.channel()
                  .eventLoop()
                  .parent()
                  .schedule(() -> taskRan.complete(written), 0, SECONDS);
            if (!taskRan.isDone())
              wire.channel().writeAndFlush(TestStream.buffer(written++, 1)).addListener(this);
          }
        };
    wire.channel().eventLoop().execute(() -> chain.operationComplete(null));
    assertThat(taskRan.get()).isLessThan(10_000);
  }

  @Test
  void writesMadeWhileAChannelMovesKeepTheirOrderAndTheirFlush() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.loops(2));
    Net.Wire wire = net.wire(group, _ -> {});
    Channel channel = wire.channel();
    for (int round = 0, at = 0; round < 100; round++, at += 101) {
      channel.deregister().sync();
      int first = at;
      EventLoop old = channel.eventLoop();
      old.execute(() -> {
        old.execute(() -> {});
        channel.writeAndFlush(TestStream.buffer(first, 1));
      });
      ChannelFuture registration = group.register(channel);
      if (round % 2 == 0) assertThat(wire.peer().receive(1)).isEqualTo(1);
      for (int i = 1; i <= 100; i++) channel.writeAndFlush(TestStream.buffer(at + i, 1));
      assertThat(wire.peer().receive(100 + round % 2)).isEqualTo(100 + round % 2);
      registration.sync();
    }
  }
}

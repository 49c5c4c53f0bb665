package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.internal.loop.Budget;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class PendingWriteQueueTest extends OnEveryDriver {
  private static final class Gate extends ChannelOutboundHandlerAdapter {
    volatile PendingWriteQueue queue;

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
      queue = new PendingWriteQueue(ctx);
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      queue.add(message, promise);
    }
  }

  private final Gate gate = new Gate();

  private Net.Wire gated(EventLoopGroup group) throws IOException {
    return net.wire(group, channel -> channel.pipeline().addLast(gate));
  }

  private static ByteBuf part(long offset, int length) {
    return Unpooled.wrappedBuffer(TestStream.bytes(offset, length));
  }

  @Test
  void itCountsTowardsAnEmbeddedChannelsWritability() {
    var channel = new EmbeddedChannel();
    var queue = new PendingWriteQueue(channel);
    queue.add(TestStream.buffer(0, 200 * KB), channel.newPromise());
    assertThat(channel.isWritable()).isFalse();
    queue.removeAndWriteAll();
    channel.flush();
    assertThat(channel.isWritable()).isTrue();
    assertThat(channel.finishAndReleaseAll()).isTrue();
  }

  @Test
  void heldWritesAreChargedAndThenSentInOrder() throws Exception {
    var wire = gated(net.loop());
    Channel channel = wire.channel();
    long before = Budget.PROCESS.used();
    ChannelFuture all =
        channel
            .eventLoop()
            .submit(() -> {
              channel.write(part(0, MB));
              channel.write(part(MB, 10), channel.voidPromise());
              assertThat(gate.queue.size()).isEqualTo(2);
              assertThat(gate.queue.bytes()).isEqualTo(MB + 10);
              assertThat(channel.isWritable()).isFalse();
              assertThat(Budget.PROCESS.used() - before).isGreaterThanOrEqualTo(MB);
              ChannelFuture written = gate.queue.removeAndWriteAll();
              assertThat(gate.queue.removeAndWriteAll()).isNull();
              assertThat(gate.queue.bytes()).isZero();
              channel.flush();
              return written;
            })
            .get();
    assertThat(wire.peer().receive(MB + 10)).isEqualTo(MB + 10);
    all.sync();
    net.until("it is writable", channel::isWritable);
  }

  @Test
  void removedMessagesAreReleasedAndWritabilityReturns() throws Exception {
    Channel channel = gated(net.loop()).channel();
    ByteBuf dropped = part(0, MB);
    ByteBuf failed = part(0, MB);
    var cause = new IOException("refused");
    channel
        .eventLoop()
        .submit(() -> {
          ChannelFuture first = channel.write(dropped);
          ChannelFuture second = channel.write(failed);
          assertThat(gate.queue.current()).isSameAs(dropped);
          gate.queue.remove().setSuccess();
          gate.queue.removeAndFailAll(cause);
          assertThat(first.isSuccess()).isTrue();
          assertThat(second.cause()).isSameAs(cause);
        })
        .get();
    assertThat(dropped.refCnt() + failed.refCnt()).isZero();
    net.until("it is writable", channel::isWritable);
  }

  @Test
  void closingFailsWhatIsHeldOnAnotherExecutor() throws Exception {
    var handlers = net.own(new DefaultEventLoopGroup(1));
    Channel channel =
        net.wire(net.loop(), fresh -> fresh.pipeline().addLast(handlers, gate)).channel();
    ByteBuf message = part(0, 10);
    ChannelFuture write = channel.write(message);
    net.until(
        "it is held",
        () ->
            handlers
                .submit(() -> gate.queue != null && !gate.queue.isEmpty())
                .syncUninterruptibly()
                .getNow());
    channel.close().sync();
    assertThatThrownBy(write::get).hasCauseInstanceOf(ClosedChannelException.class);
    assertThat(message.refCnt()).isZero();
  }

  @Test
  void theOwnerHearsOfTheCloseBeforeItsWritesAreFailed() throws Exception {
    var cause = new IOException("the owner's own reason");
    for (EventLoopGroup executors : Arrays.asList(null, net.own(new DefaultEventLoopGroup(1)))) {
      var held = new CountDownLatch(1);
      var owner =
          new ChannelDuplexHandler() {
            PendingWriteQueue queue;

            @Override
            public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
              queue = new PendingWriteQueue(ctx);
              queue.add(message, promise);
              held.countDown();
            }

            @Override
            public void channelInactive(ChannelHandlerContext ctx) {
              queue.removeAndFailAll(cause);
            }
          };
      Channel channel =
          net.wire(net.loop(), fresh -> fresh.pipeline().addLast(executors, owner)).channel();
      ChannelFuture write = channel.write(part(0, 10));
      held.await();
      channel.close();
      assertThat(write.await().cause()).isSameAs(cause);
    }
  }

  @Test
  void aQueuePastTheBudgetIsEvicted() throws Exception {
    Channel channel = gated(net.group(builder -> builder.writeBudget(MB))).channel();
    ChannelFuture first =
        channel
            .eventLoop()
            .submit(() -> {
              ChannelFuture write = channel.write(part(0, 64 * KB));
              for (int i = 0; i < 100; i++) channel.write(part(0, 64 * KB));
              assertThat(gate.queue.bytes()).isLessThan(2 * MB);
              return write;
            })
            .get();
    assertThatThrownBy(first::get).hasCauseInstanceOf(ChannelEvictedException.class);
  }
}

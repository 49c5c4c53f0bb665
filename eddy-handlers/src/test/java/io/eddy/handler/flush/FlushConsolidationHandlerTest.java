package io.eddy.handler.flush;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPipeline;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class FlushConsolidationHandlerTest extends OnEveryDriver {
  private final AtomicInteger flushes = new AtomicInteger();

  private Net.Wire wire(FlushConsolidationHandler handler) throws Exception {
    var counter =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void flush(ChannelHandlerContext ctx) {
            flushes.incrementAndGet();
            ctx.flush();
          }
        };
    return net.wire(
        net.loop(), channel -> channel.pipeline().addLast(counter, handler, Handlers.echo()));
  }

  /** Does this for each of ten bytes in one task. Returns the flushes that passed in it. */
  private int inOneTask(Net.Wire wire, Consumer<ByteBuf> each, Runnable last) throws Exception {
    int passed =
        wire.channel()
            .eventLoop()
            .submit(() -> {
              for (int i = 0; i < 10; i++) each.accept(TestStream.buffer(i, 1));
              last.run();
              return flushes.get();
            })
            .get();
    assertThat(wire.peer().receive(10)).isEqualTo(10);
    return passed;
  }

  @Test
  void joinsAReadsFlushesUpToTheLimit() throws Exception {
    var wire = wire(new FlushConsolidationHandler(4));
    ChannelPipeline pipeline = wire.channel().pipeline();
    assertThat(inOneTask(wire, pipeline::fireChannelRead, pipeline::fireChannelReadComplete))
        .isEqualTo(3);
  }

  @Test
  void aReadThatNeverCompletesStillGetsItsReplies() throws Exception {
    var wire = wire(new FlushConsolidationHandler());
    assertThat(inOneTask(wire, wire.channel().pipeline()::fireChannelRead, () -> {})).isZero();
  }

  @Test
  void otherFlushesPassAtOnce() throws Exception {
    var wire = wire(new FlushConsolidationHandler());
    assertThat(inOneTask(wire, wire.channel()::writeAndFlush, () -> {})).isEqualTo(10);
  }

  @Test
  void whatIsHeldGoesBeforeAClose() throws Exception {
    var wire = wire(new FlushConsolidationHandler(100, true));
    assertThat(inOneTask(wire, wire.channel()::writeAndFlush, wire.channel()::close)).isEqualTo(1);
  }

  @Test
  void whatIsHeldGoesWhenAnExceptionPasses() throws Exception {
    var wire = wire(new FlushConsolidationHandler());
    ChannelPipeline pipeline = wire.channel().pipeline();
    Runnable fail = () -> pipeline.fireExceptionCaught(new IllegalStateException());
    assertThat(inOneTask(wire, pipeline::fireChannelRead, fail)).isEqualTo(1);
  }
}

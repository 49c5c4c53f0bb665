package io.eddy.handler.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.FixedLengthFrameDecoder;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import org.junit.jupiter.api.Test;

class FlowControlOnSocketsTest extends OnEveryDriver {
  @Test
  void everyFrameArrivesOnRequestBeforeTheEnd() throws Exception {
    var recorder =
        new Recorder() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object frame) {
            super.channelRead(ctx, frame);
            ctx.executor().execute(ctx::read);
          }
        };
    var wire =
        net.wire(
            net.loop(),
            channel -> {
              channel.config().setAutoRead(false);
              channel
                  .pipeline()
                  .addLast(new FixedLengthFrameDecoder(1000), new FlowControlHandler(), recorder);
            });
    wire.channel().read();
    wire.peer().send(1_000_000);
    wire.peer().close();
    net.until("it ends", recorder::isFinished);
    assertThat(recorder.received()).isEqualTo(1_000_000);
  }

  @Test
  void aHangUpDoesNotOvertakeTheFramesThatItHolds() throws Exception {
    var recorder = new Recorder();
    var wire =
        net.wire(
            net.loop(),
            channel -> {
              channel.config().setAutoRead(false);
              channel
                  .pipeline()
                  .addLast(new FixedLengthFrameDecoder(10), new FlowControlHandler(), recorder);
            });
    wire.peer().send(50);
    wire.peer().close();
    for (int frames = 1; frames <= 5; frames++) {
      wire.channel().read();
      Net.turns(wire.channel().eventLoop());
      assertThat(recorder.received()).isEqualTo(10L * frames);
    }
    net.until("it ends", recorder::isFinished);
  }
}

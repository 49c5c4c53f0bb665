package io.eddy.handler.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkedWriteOnSocketsTest extends OnEveryDriver {
  private final Source source = new Source(8 * MB, 8 * KB);
  private ChannelFuture trailer;

  private Net.Wire blockedTransfer() throws Exception {
    var wire =
        net.wire(
            net.loop(),
            channel -> channel.pipeline().addLast(new ChunkedWriteHandler(), new Recorder()));
    wire.channel().write(source);
    trailer = wire.channel().writeAndFlush(TestStream.buffer(8 * MB, 100));
    net.until("it is blocked", () -> !wire.channel().isWritable());
    return wire;
  }

  @Test
  void slowPeerGetsEverythingBeforeTheClose() throws Exception {
    var wire = blockedTransfer();
    wire.channel().setOption(ChannelOption.STALL_MILLIS, 600_000);
    ChannelFuture closed = wire.channel().close();
    for (long got = 0; got < 8 * MB; got += MB) {
      Net.turns(wire.channel().eventLoop());
      assertThat(source.progress()).isLessThan(got + MB);
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
    assertThat(wire.peer().receiveToEnd()).isEqualTo(100);
    closed.sync();
    assertThat(trailer.isSuccess() && source.closed).isTrue();
  }

  @Test
  void peerThatEndsItsOutputStillGetsEverything() throws Exception {
    var wire = blockedTransfer();
    wire.peer().socket.shutdownOutput();
    net.until("the end arrives", ((DuplexChannel) wire.channel())::isInputShutdown);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(8 * MB + 100);
  }

  @Test
  void endOfInputAfterATransferClosesAsUsual() throws Exception {
    var wire = blockedTransfer();
    wire.peer().receive(8 * MB + 100);
    wire.peer().socket.shutdownOutput();
    assertThat(wire.peer().receiveToEnd()).isZero();
  }

  @Test
  void closeGivesUpOnAPeerThatNeverReads() throws Exception {
    var wire = blockedTransfer();
    wire.channel().setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 60);
    wire.channel().close().sync();
    assertThat(trailer.cause()).hasMessageContaining("CLOSE_TIMEOUT_MILLIS");
    assertThat(source.closed).isTrue();
  }

  @Test
  void aCloseLeavesTheRestOfAShortTransferToTheBackground() throws Exception {
    var wire = blockedTransfer();
    wire.channel().setOption(ChannelOption.STALL_MILLIS, 20);
    wire.channel().close().sync();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(8 * MB + 100);
    trailer.sync();
  }

  @Test
  void aCloseThatGivesUpOnALongTransferLogsTheLoss() throws Exception {
    var endless = new Source(Long.MAX_VALUE, 64 * KB);
    var wire =
        net.wire(net.loop(), channel -> channel.pipeline().addLast(new ChunkedWriteHandler()));
    wire.channel().setOption(ChannelOption.STALL_MILLIS, 20);
    wire.channel().setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 500);
    wire.channel().writeAndFlush(endless).addListener(_ -> {});
    wire.channel().close().sync();
    assertThat(endless.progress()).isLessThan(MB);
    Await.until("it is logged", () -> logs.has("unsent"));
  }

  @Test
  void resetFailsAndFreesTheQueue() throws Exception {
    blockedTransfer().peer().reset();
    assertThat(trailer.await().cause()).isInstanceOf(IOException.class);
    assertThat(source.closed).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCloseFinishesAStreamOfUnknownLengthUnlessItGoesOnAndOn(boolean endless) throws Exception {
    var clock = new AtomicLong();
    var wire =
        net.wire(
            net.group(builder -> builder.ticker(clock::get)),
            channel -> channel.pipeline().addLast(new ChunkedWriteHandler()));
    int length = endless ? 20 * MB : 4 * MB;
    ChannelFuture written =
        wire.channel()
            .writeAndFlush(
                new ChunkedStream(new ByteArrayInputStream(TestStream.bytes(0, length))));
    wire.channel().close();
    long received = 0;
    while (wire.channel().isOpen()) {
      received += wire.peer().receive(64 * KB);
      wire.channel().eventLoop().submit(() -> clock.addAndGet(MILLISECONDS.toNanos(250))).sync();
    }
    assertThat(received + wire.peer().receiveToEnd() == length).isEqualTo(!endless);
    assertThat(written.await().isSuccess()).isEqualTo(!endless);
    assertThat(logs.has("unknown length")).isEqualTo(endless);
  }
}

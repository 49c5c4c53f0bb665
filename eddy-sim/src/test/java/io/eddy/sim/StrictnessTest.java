package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.codec.FixedLengthFrameDecoder;
import io.eddy.handler.codec.TooLongFrameException;
import io.eddy.handler.timeout.ReadTimeoutException;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StrictnessTest {
  private static final class Closes extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      ctx.close();
    }
  }

  private static final class Forgets extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {}
  }

  /** What the run fails with, or null. */
  private static Throwable outcome(Consumer<Simulation> test) {
    return catchThrowable(() -> {
      try (var _ = new Logs();
          var sim = new Simulation(1)) {
        test.accept(sim);
        sim.runFor(ofSeconds(1));
      }
    });
  }

  private static Channel sendTo(Simulation sim, ChannelHandler... handlers) {
    Wires.listen(sim.host("server").group(), child -> child.pipeline().addLast(handlers));
    Channel channel = Wires.connect(sim.host("client").group(), "server", new Recorder());
    channel.writeAndFlush(TestStream.buffer(0, 100));
    return channel;
  }

  private static ChannelHandler throwing(RuntimeException thrown) {
    return Handlers.onRead((_, data) -> {
      ReferenceCountUtil.release(data);
      throw thrown;
    });
  }

  static List<RuntimeException> bugs() {
    return List.of(
        new NullPointerException(),
        new ArrayIndexOutOfBoundsException(),
        new DecoderException(new ClassCastException()));
  }

  static List<RuntimeException> refusals() {
    return List.of(
        new IllegalStateException(), new NumberFormatException(), new RuntimeException("no"));
  }

  static List<RuntimeException> ordinaryFailures() {
    return List.of(
        new UncheckedIOException(new IOException("No space left on device")),
        new IllegalStateException(new IOException("Connection reset")),
        new TooLongFrameException(),
        ReadTimeoutException.INSTANCE);
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void aBugFailsTheRunEvenIfExceptionCaughtHidesIt(RuntimeException bug) {
    assertThat(outcome(sim -> sendTo(sim, throwing(bug), new Closes())))
        .isInstanceOf(SimulationFailure.class)
        .hasMessageContainingAll("code on server threw", "sim.allow(")
        .cause()
        .isSameAs(bug);
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aRefusalFailsTheRunOnlyIfNothingDealsWithIt(RuntimeException refusal) {
    assertThat(outcome(sim -> sendTo(sim, throwing(refusal)))).cause().isSameAs(refusal);
    assertThat(outcome(sim -> sendTo(sim, throwing(refusal), new Closes()))).isNull();
  }

  @ParameterizedTest
  @MethodSource("ordinaryFailures")
  void whatFaultsAndBadInputCauseIsNoBug(RuntimeException failure) {
    assertThat(outcome(sim -> sendTo(sim, throwing(failure)))).isNull();
  }

  @Test
  void allowingOneExceptionAllowsNoOther() {
    for (RuntimeException bug : bugs()) {
      Throwable failure =
          outcome(sim -> {
            sim.allow(ClassCastException.class);
            sendTo(sim, throwing(bug));
          });
      assertThat(failure == null).isEqualTo(bug instanceof DecoderException);
    }
  }

  @Test
  void aBugInAnOutboundHandlerFailsTheRun() {
    var broken =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
            throw new NullPointerException();
          }
        };
    assertThat(outcome(sim -> sendTo(sim, new Recorder()).pipeline().addLast(broken).close()))
        .hasCauseInstanceOf(NullPointerException.class);
  }

  @Test
  void aFailedAssertionInATimerOrASubmittedTaskFailsTheRun() {
    Runnable check = () -> assertThat(1).as("the check").isZero();
    List<Consumer<EventLoopGroup>> ways =
        List.of(
            group -> group.schedule(check, ofMillis(5)),
            group -> group.scheduleAtFixedRate(check, 1, 1, MILLISECONDS),
            group -> group.submit(check));
    for (Consumer<EventLoopGroup> way : ways)
      assertThat(outcome(sim -> way.accept(sim.host("a").group())))
          .hasMessageContaining("the check");
  }

  @Test
  void aSubmittedTaskMayRefuseThroughItsFutureButATimerMayNotStopSilently() {
    Runnable refuse = () -> Integer.parseInt("x");
    assertThat(outcome(sim -> sim.host("a").group().submit(refuse))).isNull();
    assertThat(
            outcome(sim -> sim.host("a").group().scheduleAtFixedRate(refuse, 1, 1, MILLISECONDS)))
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void aLeakFailsTheRunAndNamesItsHandler() {
    assertThat(outcome(sim -> sendTo(sim, new Forgets())))
        .hasMessageContainingAll("without release()", "on server", "Forgets", "sim.allowLeaks()");
    assertThat(
            outcome(sim -> {
              sim.allowLeaks();
              sendTo(sim, new Forgets());
            }))
        .isNull();
  }

  @Test
  void aLargeLeakEndsTheRunBeforeItFillsTheHeap() {
    int[] leaked = {0};
    Runnable leak = () -> leaked[0] += ByteBufAllocator.DEFAULT.directBuffer(1 << 20).refCnt();
    assertThat(outcome(sim -> sim.host("a").group().scheduleAtFixedRate(leak, 1, 1, MILLISECONDS)))
        .hasMessageContaining("without release()");
    assertThat(leaked[0]).isLessThan(200);
  }

  @Test
  void buffersThatAreStillInUseAreNoLeak() {
    List<Object> kept = new ArrayList<>();
    assertThat(outcome(sim -> sendTo(sim, Handlers.onRead((_, data) -> kept.add(data))))).isNull();
    assertThat(kept).isNotEmpty().allMatch(data -> ((ByteBuf) data).refCnt() == 1);
    assertThat(outcome(sim -> sendTo(sim, new FixedLengthFrameDecoder(1000)))).isNull();
    assertThat(
            outcome(sim -> {
              Channel channel = sendTo(sim, new Recorder());
              channel.write(channel.alloc().directBuffer().writeZero(100_000));
              Unpooled.buffer(100).writeInt(1);
            }))
        .isNull();
  }

  @Test
  void whatACrashDropsIsNoLeak() {
    assertThat(
            outcome(sim -> {
              Channel channel = sendTo(sim, new FixedLengthFrameDecoder(1000));
              channel.write(channel.alloc().directBuffer().writeZero(100_000));
              sim.runFor(ofMillis(10));
              sim.faults().crash(sim.host("server")).end();
              sim.faults().kill(sim.host("client")).end();
            }))
        .isNull();
  }
}

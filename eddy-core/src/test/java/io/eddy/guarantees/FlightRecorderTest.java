package io.eddy.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.monitor.Monitor;
import io.eddy.monitor.MonitoredLoop;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Garbage;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Net;
import io.eddy.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.api.Test;

/** Each check runs in a JVM of its own, since a recorder or a collector pause affects all of it. */
class FlightRecorderTest {
  private static final String NATIVE = "--enable-native-access=ALL-UNNAMED";

  @Test
  void aRecordingNamesEachPlantedFaultAndHoldsNoPayload() throws Exception {
    ChildJvm child = ChildJvm.run(Faults.class, List.of(NATIVE));
    assertThat(child.output()).contains("all were recorded").doesNotContain(Faults.PAYLOAD);
    assertThat(child.exitCode()).isZero();
  }

  @Test
  void withoutARecordingNoEventClassIsLoadedAndTheWatchdogKeepsNoJvmAlive() throws Exception {
    ChildJvm child = ChildJvm.run(Unrecorded.class, List.of(NATIVE, "-verbose:class"));
    assertThat(child.output()).contains("has been blocked").doesNotContain("FlightEvents");
    assertThat(child.exitCode()).isZero();
  }

  @Test
  void aPauseOfTheWholeProcessIsBlamedOnNoHandler() throws Exception {
    Net.require(System.getProperty("os.name").equals("Linux"), "SIGSTOP");
    ChildJvm child = ChildJvm.run(Paused.class, List.of(NATIVE));
    assertThat(child.output()).contains("paused for long enough: true, blocked: 0");
  }

  static final class Faults {
    static final String PAYLOAD = "a secret";
    static final Queue<RecordedEvent> EVENTS = new ConcurrentLinkedQueue<>();
    static final CountDownLatch RELEASE = new CountDownLatch(1);

    static final class Sleeper extends ChannelInboundHandlerAdapter {
      @Override
      public void channelActive(ChannelHandlerContext ctx) throws InterruptedException {
        RELEASE.await();
      }
    }

    static final class Forgetful extends ChannelInboundHandlerAdapter {
      @Override
      public void channelRead(ChannelHandlerContext ctx, Object message) {
        ctx.close();
      }
    }

    static void await(String type, String field, String value) {
      Await.until(
          type + " has " + value,
          () ->
              EVENTS.stream()
                  .anyMatch(event ->
                      event.getEventType().getName().equals("io.eddy." + type)
                          && String.valueOf(event.<Object>getValue(field)).contains(value)));
    }

    public static void main(String[] arguments) throws Exception {
      try (var stream = new RecordingStream();
          var net = new Net(Transport.best())) {
        stream.onEvent(EVENTS::add);
        stream.setReuse(false);
        stream.startAsync();
        EventLoopGroup group = net.loop();
        Net.Wire leaky = net.wire(group, channel -> channel.pipeline().addLast(new Forgetful()));
        leaky.peer().socket.getOutputStream().write(PAYLOAD.getBytes(UTF_8));
        leaky.channel().closeFuture().sync();
        Net.turns(group);
        Garbage.collect();
        Net.Wire stalled = net.wire(group, channel -> channel.pipeline().addLast(Handlers.echo()));
        stalled.channel().setOption(ChannelOption.READ_PAUSE_BYTES, 1 << 20);
        stalled.channel().setOption(ChannelOption.READ_AHEAD_BYTES, 0);
        stalled.peer().sendInBackground(64 << 20);
        String name = stalled.channel().toString();
        net.dial(net.serve(net.loop(), channel -> channel.pipeline().addLast(new Sleeper())));

        await("LoopBlocked", "handler", Sleeper.class.getName());
        await("LoopBlocked", "stack", "Sleeper.channelActive");
        RELEASE.countDown();
        await("Leaked", "handler", Forgetful.class.getName());
        await("Memory", "leakedBuffers", "1");
        for (String type : List.of("PeerStalled", "ReadPaused", "WriteQueue"))
          await(type, "channel", name);
        await("Loop", "stalledChannels", "1");
        stalled.channel().setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, 1);
        await("Evicted", "channel", name);

        System.out.println("all were recorded");
      } finally {
        RELEASE.countDown();
        EVENTS.forEach(System.out::println);
      }
    }
  }

  static final class Unrecorded {
    public static void main(String[] arguments) throws Exception {
      var daemons = new DefaultThreadFactory("daemon", true);
      var group = EventLoopGroup.builder().loops(1).threadFactory(daemons).build();
      try (var logs = new Logs()) {
        group.submit(() -> Await.until("it is logged", () -> logs.has("has been blocked"))).sync();
        logs.lines().forEach(System.out::println);
      }
    }
  }

  /** SIGSTOP halts every thread, as a collector does, and for a time that the test can choose. */
  static final class Paused {
    public static void main(String[] arguments) throws Exception {
      try (var group =
          EventLoopGroup.builder().loops(1).reportBlockedAfter(Duration.ofSeconds(1)).build()) {
        group.submit(() -> {}).sync();
        long pid = ProcessHandle.current().pid();
        String script = "read go; kill -STOP %d; sleep 1.5; kill -CONT %d".formatted(pid, pid);
        Process stopper = new ProcessBuilder("sh", "-c", script).start();
        MonitoredLoop loop = Monitor.loops().getFirst();
        long start = System.nanoTime();
        group
            .submit(() -> {
              stopper.getOutputStream().close();
              stopper.waitFor();
              long samples = loop.stats().taskWaitSamples();
              Await.until(
                  "the watchdog has looked again",
                  () -> loop.stats().taskWaitSamples() > samples + 1);
              return null;
            })
            .sync();
        boolean longEnough = System.nanoTime() - start > SECONDS.toNanos(1);
        System.out.println(
            "paused for long enough: " + longEnough + ", blocked: " + loop.stats().timesBlocked());
      }
    }
  }
}

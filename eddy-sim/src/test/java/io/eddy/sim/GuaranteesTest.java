package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.sim.Chaos.Kind;
import io.eddy.sim.junit.Simulate;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Eddy's own promises, under random faults. */
class GuaranteesTest {
  private static final int KB = 1 << 10;
  private static final int MB = 1 << 20;

  private final List<ChannelFuture> writes = new ArrayList<>();
  private final List<ByteBuf> buffers = new ArrayList<>();
  private Simulation sim;
  private RandomGenerator random;
  private Host server;
  private Host client;
  private Logs logs;

  @BeforeEach
  void makeHosts(Simulation simulation) {
    sim = simulation;
    random = sim.random();
    server = sim.host("server");
    client = sim.host("client");
    logs = new Logs();
  }

  @AfterEach
  void nothingThrewInsideEddy() {
    logs.close();
    assertThat(logs.lines())
        .noneMatch(line -> line.contains(" threw") || line.contains("carry on"));
  }

  /** Faults that break no connection, frequent enough to strike a transfer of milliseconds. */
  private void delays(Duration longest) {
    sim.conditions(Conditions.LAN.withBytesPerSecond(4 * MB));
    sim.chaos()
        .only(Kind.PARTITION, Kind.CUT, Kind.HOLD, Kind.DEGRADE, Kind.PAUSE)
        .every(longest)
        .lastingUpTo(longest);
  }

  private ChannelFuture write(Channel channel, long position, int length) {
    ByteBuf buffer = TestStream.buffer(position, length);
    buffers.add(buffer);
    writes.add(random.nextInt(4) == 0 ? channel.writeAndFlush(buffer) : channel.write(buffer));
    return writes.getLast();
  }

  /** Returns where each write ends. */
  private List<Integer> writeInPieces(Channel channel, int total) {
    List<Integer> ends = new ArrayList<>();
    for (int position = 0; position < total; position = ends.getLast()) {
      int length = Math.min(total - position, 1 + random.nextInt(1 << random.nextInt(18)));
      write(channel, position, length);
      ends.add(position + length);
    }
    return ends;
  }

  private void assertNothingIsLeft(EventLoopGroup... groups) {
    sim.heal();
    for (EventLoopGroup group : groups) group.close();
    assertThat(writes).allMatch(ChannelFuture::isDone);
    assertThat(buffers).allMatch(buffer -> buffer.refCnt() == 0);
    assertThat(List.of(server.queuedBytes(), client.queuedBytes())).containsOnly(0L);
  }

  @Simulate(seeds = 150)
  void closeSendsWhatWasWrittenAndEveryWriteReportedAsSentArrives() {
    var received = new Recorder();
    EventLoopGroup servers = server.group(2);
    EventLoopGroup clients = client.group();
    Wires.listen(servers, child -> child.pipeline().addLast(received));
    Channel channel = Wires.connect(clients, "server", new Recorder());
    delays(ofMillis(10L << random.nextInt(11)));
    sim.runFor(ofMillis(random.nextInt(10_000)));
    List<Integer> ends = writeInPieces(channel, random.nextInt(1, MB));
    Duration closing = sim.now();
    channel.close().syncUninterruptibly();
    Duration took = sim.now().minus(closing);
    sim.heal();
    sim.runUntil("the stream ends", ofMinutes(5), received::isFinished);

    int sent = (int) writes.stream().takeWhile(ChannelFuture::isSuccess).count();
    assertThat(writes.subList(sent, writes.size())).noneMatch(ChannelFuture::isSuccess);
    assertThat(received.received()).isGreaterThanOrEqualTo(sent == 0 ? 0 : ends.get(sent - 1));
    assertThat(received.failures).isEmpty();
    if (sent < writes.size()) assertThat(took).isGreaterThanOrEqualTo(ofSeconds(5));
    assertNothingIsLeft(servers, clients);
  }

  @Simulate(seeds = 40)
  void aPeerThatWritesBeforeItReadsGetsItsWholeEcho() {
    EventLoopGroup servers = server.group();
    EventLoopGroup clients = client.group();
    Wires.listen(servers, child -> child.pipeline().addLast(Handlers.echo()));
    var echoed = new Recorder();
    Channel channel = Wires.connect(clients, "server", echoed);
    Wires.deafen(channel);
    delays(ofMillis(500));
    sim.after(ofSeconds(10), sim::heal);
    int total = random.nextInt(2 * MB, 3 * MB);
    writeInPieces(channel, total);
    channel.flush();
    writes.getLast().syncUninterruptibly();
    channel.config().setAutoRead(true);
    sim.runUntil("all is echoed", ofMinutes(2), () -> echoed.received() == total);
    assertNothingIsLeft(servers, clients);
  }

  @Simulate(seeds = 40)
  void aRelayHoldsLittleAndLosesNothing() {
    var sink = new Recorder();
    Wires.listen(sim.host("sink").group(), child -> child.pipeline().addLast(sink));
    EventLoopGroup relays = server.writeBudget(2 * MB).group(random.nextInt(1, 4));
    EventLoopGroup clients = client.group();
    Channel onward = Wires.connect(relays, "sink", new Recorder());
    Wires.listen(
        relays,
        child ->
            child.pipeline().addLast(Handlers.onRead((_, data) -> onward.writeAndFlush(data))));
    Channel channel = Wires.connect(clients, "server", new Recorder());
    sim.always("the relay holds under 2 MiB", () -> server.queuedBytes() < 2 * MB);
    sim.faults().pause(sim.host("sink")).endAfter(ofSeconds(3));
    delays(ofMillis(500));
    sim.after(ofSeconds(10), sim::heal);
    writeInPieces(channel, 4 * MB);
    channel.flush();
    sim.runUntil("all is relayed", ofMinutes(2), () -> sink.received() == 4 * MB);
    assertNothingIsLeft(relays, clients);
  }

  @Simulate(seeds = 60)
  void publishingStaysWithinTheBudgetAndLeavesNoStreamWithAGap() {
    EventLoopGroup servers = server.writeBudget(MB).group(2);
    EventLoopGroup clients = client.group();
    List<Channel> subscribers = new ArrayList<>();
    Wires.listen(servers, subscribers::add);
    List<Recorder> readers = List.of(new Recorder(), new Recorder(), new Recorder());
    for (Recorder reader : readers) {
      Wires.connect(clients, "server", reader);
      sim.runFor(ofMillis(1));
    }
    Wires.deafen(readers.getFirst().channel());
    sim.always("the budget holds", () -> server.queuedBytes() < MB + 512 * KB);
    delays(ofMillis(300));
    long[] sent = new long[readers.size()];
    for (int round = 0; round < 64; round++) {
      long position = round * 32L * KB;
      servers
          .submit(() ->
              IntStream.range(0, sent.length)
                  .forEach(i -> {
                    write(subscribers.get(i), position, 32 * KB)
                        .addListener(write -> {
                          if (!write.isSuccess()) return;
                          assertThat(sent[i])
                              .as("no write succeeds after a failure")
                              .isEqualTo(position);
                          sent[i] += 32 * KB;
                        });
                    subscribers.get(i).flush();
                  }))
          .syncUninterruptibly();
      sim.runFor(ofMillis(100));
    }
    sim.heal();
    readers.getFirst().channel().config().setAutoRead(true);
    sim.runFor(ofMinutes(2));
    assertThat(writes).anyMatch(write -> write.cause() instanceof ChannelEvictedException);
    assertThat(subscribers.getFirst().isOpen()).isFalse();
    for (int i = 0; i < sent.length; i++) {
      assertThat(readers.get(i).received()).isGreaterThanOrEqualTo(sent[i]);
      assertThat(readers.get(i).failures).as("eviction sends no reset").isEmpty();
    }
    assertNothingIsLeft(servers, clients);
  }

  @Simulate(seeds = 10)
  void aThreadThatOutrunsAHealthyPeerWaitsInsteadOfBeingEvicted() {
    var received = new Recorder();
    Wires.listen(server.group(), child -> child.pipeline().addLast(received));
    EventLoopGroup clients = client.writeBudget(2 * MB).group();
    Channel channel = Wires.connect(clients, "server", new Recorder());
    sim.conditions(Conditions.LAN.withBytesPerSecond(4 * MB));
    writeInPieces(channel, 5 * MB);
    assertThat(sim.now()).isGreaterThan(ofMillis(500));
    channel.flush();
    sim.runUntil("all arrives", ofSeconds(10), () -> received.received() == 5 * MB);
    assertNothingIsLeft(clients);
  }

  @Simulate(seeds = 300)
  void nothingVanishesWhenAGroupShutsDownAmidCrashes() {
    server.start(
        host -> Wires.listen(host.group(2), child -> child.pipeline().addLast(Handlers.echo())));
    EventLoopGroup clients = client.group(3);
    sim.chaos()
        .only(Kind.CRASH, Kind.KILL, Kind.PAUSE, Kind.FAIL_ACCEPTS)
        .among(List.of(server))
        .every(ofMillis(60))
        .lastingUpTo(ofMillis(30));
    sim.chaos()
        .only(Kind.CUT, Kind.HOLD, Kind.DEGRADE, Kind.FAIL_CONNECTS)
        .every(ofMillis(50))
        .lastingUpTo(ofMillis(40));
    List<Future<?>> futures = new ArrayList<>();
    var told = new AtomicInteger();
    List<Recorder> ends = new ArrayList<>();
    sim.after(ofMillis(random.nextInt(100, 300)), () -> clients.shutdownGracefully(0, 1, SECONDS));
    for (int i = 0; i < 8; i++) {
      ends.add(new Recorder());
      ChannelFuture connect = Wires.dial(clients, "server", ends.getLast());
      futures.add(
          connect.addListener(_ -> {
            if (connect.isSuccess()) use(connect.channel(), clients, futures);
          }));
      futures.add(connect.channel().closeFuture());
      sim.runFor(ofMillis(random.nextInt(60)));
    }
    sim.runUntil("the group meets its deadline", ofMillis(1400), clients::isTerminated);
    sim.runFor(ofSeconds(1)); // Some channels are used only after their loops have ended.
    futures.addAll(writes);
    futures.forEach(future -> future.addListener(_ -> told.incrementAndGet()));
    assertThat(futures).allMatch(Future::isDone);
    assertThat(told).hasValue(futures.size());
    for (Recorder end : ends) {
      assertThat(end.received()).isLessThanOrEqualTo(400 * KB);
      assertThat(end.history()).doesNotContain("wrong thread").matches("|added.* removed");
      assertThat(Collections.frequency(end.events, "inactive"))
          .isEqualTo(Collections.frequency(end.events, "active"));
    }
    assertNothingIsLeft(clients);
  }

  /** Writes, and then ends or moves the channel in one of the ways there are. */
  private void use(Channel channel, EventLoopGroup group, List<Future<?>> futures) {
    writeInPieces(channel, 1 + random.nextInt((400 * KB) >> random.nextInt(10)));
    futures.add(channel.eventLoop().schedule(() -> {}, ofMillis(random.nextInt(2000))));
    Runnable ending =
        switch (random.nextInt(4)) {
          case 0 -> () -> futures.add(channel.close());
          case 1 -> () -> futures.add(((DuplexChannel) channel).shutdownOutput());
          case 2 ->
              () ->
                  futures.add(
                      channel.deregister().addListener(_ -> futures.add(group.register(channel))));
          default -> channel::flush;
        };
    sim.after(ofNanos(random.nextLong(1L << random.nextInt(10, 27))), ending);
  }
}

package io.eddy.guarantees;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.buffer.DefaultByteBufHolder;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.CombinedChannelDuplexHandler;
import io.eddy.channel.DefaultEventLoopGroup;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.SingleThreadEventLoop;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.monitor.ChannelStats;
import io.eddy.monitor.Incident;
import io.eddy.monitor.LoopStats;
import io.eddy.monitor.Monitor;
import io.eddy.monitor.MonitoredLoop;
import io.eddy.monitor.Observer;
import io.eddy.testkit.Await;
import io.eddy.testkit.Garbage;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Planted faults are named by the log and to observers. */
class MonitoringTest extends OnEveryDriver {
  private static final Duration SOON = Duration.ofMillis(40);

  private final Queue<Incident> incidents = new ConcurrentLinkedQueue<>();
  private final CountDownLatch release = new CountDownLatch(1);
  private final Observer observer =
      new Observer() {
        @Override
        public void happened(Incident incident) {
          incidents.add(incident);
        }
      };

  @BeforeEach
  void observe() {
    Monitor.addObserver(observer);
  }

  @AfterEach
  void stopObserving() {
    release.countDown();
    Monitor.removeObserver(observer);
  }

  private EventLoopGroup impatient() {
    return net.group(builder -> builder.loops(1).reportBlockedAfter(SOON));
  }

  /** A busy machine can make any first callback look blocked, so tests pick theirs out. */
  private Stream<Incident.LoopBlocked> blockedBy(Class<?> culprit) {
    return all(Incident.LoopBlocked.class)
        .filter(it ->
            it.handler().equals(culprit.getName())
                && it.stack().toString().contains("CountDownLatch.await"));
  }

  private Incident.LoopBlocked awaitBlockedBy(Class<?> culprit) {
    Await.until("it is blamed", () -> blockedBy(culprit).findAny().isPresent());
    return blockedBy(culprit).findFirst().orElseThrow();
  }

  private <T extends Incident> Stream<T> all(Class<T> kind) {
    return incidents.stream().filter(kind::isInstance).map(kind::cast);
  }

  private <T extends Incident> T first(Class<T> kind) {
    Await.until(kind.getSimpleName() + " is reported", () -> all(kind).findAny().isPresent());
    return all(kind).findFirst().orElseThrow();
  }

  private static MonitoredLoop monitored(EventLoopGroup group) throws Exception {
    String name = group.submit(() -> Thread.currentThread().getName()).get();
    return Monitor.loops().stream()
        .filter(loop -> loop.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static void awaitTicks(MonitoredLoop idle, int ticks) {
    long until = idle.stats().taskWaitSamples() + ticks;
    Await.until("the watchdog has looked", () -> idle.stats().taskWaitSamples() >= until);
  }

  private final class Sleeper extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf message)
        throws InterruptedException {
      release.await();
    }
  }

  private final class SleepyEncoder extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
        throws InterruptedException {
      release.await();
      ctx.write(message, promise);
    }
  }

  private static final class Passer extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ctx.fireChannelRead(message);
    }
  }

  private static final class Forgetful extends ChannelInboundHandlerAdapter {
    final AtomicInteger reads = new AtomicInteger();

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ctx.fireChannelRead(ReferenceCountUtil.retain(message));
      reads.incrementAndGet();
    }
  }

  @Test
  void aSleepingHandlerIsNamedOnceWithItsChannelAndStack() throws Exception {
    EventLoopGroup group = impatient();
    MonitoredLoop loop = monitored(group);
    MonitoredLoop clock = monitored(net.loop());
    Net.Wire wire =
        net.wire(group, channel -> channel.pipeline().addLast(new Passer(), new Sleeper()));
    wire.peer().send(1);
    Incident.LoopBlocked blocked = awaitBlockedBy(Sleeper.class);
    assertThat(blocked.loop()).isEqualTo(loop.name());
    assertThat(blocked.channel()).isEqualTo(wire.channel().toString());
    assertThat(blocked.duration()).isGreaterThanOrEqualTo(SOON);
    Await.until("it is logged", () -> logs.has(Sleeper.class.getName()));
    assertThat(logs.lines())
        .anySatisfy(line ->
            assertThat(line)
                .contains(
                    loop.name(),
                    Sleeper.class.getName(),
                    blocked.channel(),
                    "addLast(executorGroup"));
    LoopStats before = loop.stats();
    awaitTicks(clock, 20);
    assertThat(blockedBy(Sleeper.class)).hasSize(1);
    assertThat(loop.stats().timesBlocked()).isEqualTo(before.timesBlocked()).isPositive();
    assertThat(loop.stats().busyShareSince(before)).isEqualTo(1);
    release.countDown();
  }

  @Test
  void theWholeLengthOfABlockIsReportedWhenItEnds() throws Exception {
    MonitoredLoop clock = monitored(net.loop());
    net.wire(impatient(), channel -> channel.pipeline().addLast(new Sleeper())).peer().send(1);
    Incident.LoopBlocked blocked = awaitBlockedBy(Sleeper.class);
    long reportedAt = System.nanoTime();
    awaitTicks(clock, 20);
    Duration atLeast = blocked.duration().plusNanos(System.nanoTime() - reportedAt);
    release.countDown();
    Await.until("it is logged", () -> logs.has("ms in " + Sleeper.class.getName()));
    assertThat(all(Incident.LoopUnblocked.class))
        .filteredOn(end -> end.handler().equals(blocked.handler()))
        .singleElement()
        .satisfies(end -> assertThat(end.duration()).isGreaterThanOrEqualTo(atLeast));
  }

  @Test
  void anIdleLoopShowsNoUseOfTheBudget() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.writeBudget(64 * MB));
    MonitoredLoop loop = monitored(group);
    Channel channel = net.wire(group, _ -> {}).channel();
    // Less than a busy loop would pass on to the budget.
    channel.eventLoop().execute(() -> channel.write(TestStream.buffer(0, 10 * KB)));
    Await.until("it is counted", () -> loop.stats().budgetUsedBytes() >= 10 * KB);
    channel.close().sync();
    Await.until("nothing is counted", () -> loop.stats().budgetUsedBytes() == 0);
  }

  @Test
  void aDefaultEventLoopGroupMayBlock() throws Exception {
    EventLoopGroup lenient = net.own(new DefaultEventLoopGroup(1));
    EventLoopGroup ordinary = net.loop();
    MonitoredLoop excused = monitored(lenient);
    MonitoredLoop blamed = monitored(ordinary);
    MonitoredLoop clock = monitored(net.loop());
    long before = blamed.stats().timesBlocked();
    lenient.submit(() -> release.await(1, TimeUnit.MINUTES));
    ordinary.submit(() -> release.await(1, TimeUnit.MINUTES));
    Await.until("the ordinary loop is reported", () -> blamed.stats().timesBlocked() > before);
    awaitTicks(clock, 2);
    assertThat(excused.stats().timesBlocked()).isZero();
    release.countDown();
  }

  @Test
  void aBlockedLoggerDoesNotStopTheReports() throws Exception {
    Logger logger = Logger.getLogger(EventLoop.class.getName());
    var logging = new CountDownLatch(1);
    var unblocked = new CompletableFuture<Boolean>();
    logger.setFilter(_ -> {
      logging.countDown();
      return unblocked.join();
    });
    try {
      impatient().submit(() -> release.await(1, TimeUnit.MINUTES));
      logging.await();
      net.wire(impatient(), channel -> channel.pipeline().addLast(new Sleeper())).peer().send(1);
      awaitBlockedBy(Sleeper.class);
    } finally {
      logger.setFilter(null);
      unblocked.complete(true);
    }
    Await.until("it is logged after all", () -> logs.has(Sleeper.class.getName()));
  }

  @Test
  void loopsOnNamelessThreadsGetDistinctNames() throws Exception {
    EventLoopGroup group =
        net.group(builder -> builder.loops(2).threadFactory(task -> new Thread(task, "")));
    for (var loop : group) loop.submit(() -> {}).sync();
    assertThat(Monitor.loops()).extracting(MonitoredLoop::name).contains("loop", "loop#2");
  }

  @Test
  void theInnermostHandlerIsBlamedEvenOnAnotherChannel() throws Exception {
    EventLoopGroup group = impatient();
    Channel sink =
        net.wire(group, channel -> channel.pipeline().addLast(new SleepyEncoder())).channel();
    net.wire(
            group,
            channel ->
                channel
                    .pipeline()
                    .addLast(Handlers.onRead((_, bytes) -> sink.writeAndFlush(bytes))))
        .peer()
        .send(1);
    assertThat(awaitBlockedBy(SleepyEncoder.class).channel()).isEqualTo(sink.toString());
    release.countDown();
  }

  @Test
  void aSleepingTaskIsBlamedOnItsClassAndThoseBehindItAreSeenToWait() throws Exception {
    EventLoopGroup group = impatient();
    MonitoredLoop loop = monitored(group);
    MonitoredLoop clock = monitored(net.loop());
    group.submit(() -> release.await(1, HOURS));
    assertThat(awaitBlockedBy(MonitoringTest.class).channel()).isEqualTo(Incident.UNKNOWN);
    long waitedBefore = loop.stats().taskWaitNanos();
    var behind = group.submit(() -> {});
    awaitTicks(clock, 3);
    long known = System.nanoTime();
    awaitTicks(clock, 3);
    known = System.nanoTime() - known;
    assertThat(loop.stats().queuedTasks()).isEqualTo(1);
    release.countDown();
    behind.sync();
    assertThat(loop.stats().taskWaitNanos() - waitedBefore).isGreaterThanOrEqualTo(known);
  }

  @Test
  void anIdleLoopIsNotBlamed() throws Exception {
    MonitoredLoop loop = monitored(impatient());
    Await.until(
        "it sleeps",
        () -> {
          LoopStats earlier = loop.stats();
          awaitTicks(loop, 2);
          return loop.stats().busyShareSince(earlier) == 0;
        });
    LoopStats before = loop.stats();
    awaitTicks(loop, 20);
    assertThat(loop.stats().timesBlocked()).isEqualTo(before.timesBlocked());
    assertThat(loop.stats().idleNanos()).isGreaterThan(before.idleNanos());
  }

  @Test
  void aLoopCountsItsWork() throws Exception {
    EventLoopGroup group = net.loop();
    MonitoredLoop loop = monitored(group);
    Net.Wire wire = net.wire(group, channel -> channel.pipeline().addLast(Handlers.echo()));
    wire.peer().roundTrip(3000);
    wire.peer().roundTrip(100 * KB);
    Net.turns(group);
    LoopStats before = loop.stats();
    assertThat(before.driver()).isEqualTo(transport.toString());
    assertThat(before.bytesRead()).isEqualTo(before.bytesWritten()).isEqualTo(3000 + 100 * KB);
    assertThat(before.channels())
        .isEqualTo(((SingleThreadEventLoop) group.next()).registeredChannels());
    assertThat(before.queuedBytes()).isZero();
    assertThat(before.ioNanos()).isPositive();
    assertThat(before.taskNanos()).isPositive();
    for (int i = 0; i < 50; i++) group.schedule(() -> {}, 1, HOURS);
    group.submit(() -> {}).sync();
    assertThat(loop.stats().tasksRun()).isGreaterThan(before.tasksRun() + 50);
    assertThat(loop.stats().timers()).isBetween(50, 50 + before.timers());
    Await.until(
        "it has been woken",
        () ->
            group.submit(() -> {}).syncUninterruptibly().isSuccess() && loop.stats().wakeUps() > 0);
    assertThat(group.next().toString()).contains(loop.name(), transport.toString());
    assertThat(wire.channel().pipeline().toString())
        .contains(wire.channel().toString(), Handlers.class.getName());
    group.shutdownGracefully(0, 0, SECONDS).sync();
    assertThat(Monitor.loops()).doesNotContain(loop);
  }

  /** An echo whose peer writes and never reads. */
  private Channel stalledPeer(EventLoopGroup group, int pauseTimeoutMillis) throws Exception {
    Net.Wire wire =
        net.wire(
            group,
            channel -> {
              channel.setOption(ChannelOption.STALL_MILLIS, 20);
              channel.setOption(ChannelOption.READ_PAUSE_BYTES, 1 << 20);
              channel.setOption(ChannelOption.READ_AHEAD_BYTES, 0);
              channel.setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, pauseTimeoutMillis);
              channel.pipeline().addLast(Handlers.echo());
            });
    wire.peer().sendInBackground(64 * MB);
    return wire.channel();
  }

  @Test
  void aStalledPeerIsNamedAsItStallsPausesAndIsEvicted() throws Exception {
    EventLoopGroup group = net.loop();
    MonitoredLoop loop = monitored(group);
    Channel channel = stalledPeer(group, 600_000);
    String name = channel.toString();
    assertThat(first(Incident.PeerStalled.class).channel()).isEqualTo(name);
    assertThat(first(Incident.ReadPaused.class))
        .isEqualTo(new Incident.ReadPaused(loop.name(), name, Incident.ReadPaused.Pile.OWN_WRITES));
    Await.until(
        "the figures show it",
        () -> loop.stats().stalledChannels() == 1 && loop.stats().pausedChannels() == 1);
    assertThat(loop.stats().queuedBytes()).isGreaterThan(MB / 2);
    assertThat(Monitor.longestQueues(1))
        .singleElement()
        .extracting(ChannelStats::channel)
        .isEqualTo(name);
    channel.setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, 20);
    Incident.Evicted evicted = first(Incident.Evicted.class);
    assertThat(evicted.channel()).isEqualTo(name);
    assertThat(evicted.cause()).isEqualTo(Incident.Evicted.Cause.STALLED_PEER);
    channel.closeFuture().sync();
    assertThat(loop.stats().evictions()).isEqualTo(1);
    assertThat(logs.lines())
        .filteredOn(line -> line.contains("was evicted"))
        .singleElement()
        .asString()
        .contains(name, "its peer read nothing");
  }

  private void leak() throws Exception {
    var handler = new Forgetful();
    net.wire(net.loop(), channel -> channel.pipeline().addLast(new Passer(), handler))
        .peer()
        .send(100);
    Await.until(
        "the leak is found",
        () -> {
          if (handler.reads.get() > 0) Garbage.collect();
          return all(Incident.Leaked.class).findAny().isPresent();
        });
  }

  @Test
  void aLeakingHandlerIsNamed() throws Exception {
    long before = Monitor.memory().leakedBuffers();
    leak();
    assertThat(first(Incident.Leaked.class).handler()).isEqualTo(Forgetful.class.getName());
    Await.until(
        "it is logged",
        () -> logs.has(Forgetful.class.getName() + " was the last handler to read them"));
    assertThat(Monitor.memory().leakedBuffers()).isGreaterThan(before);
  }

  @Test
  void codeThatLeaksWhatItAllocatesIsFoundBySampling() throws Exception {
    monitored(net.loop()); // The watchdog collects leaks.
    long before = Monitor.memory().leakedBuffers();
    var made = new AtomicInteger();
    Await.until(
        "it is named",
        () -> {
          for (int i = 0; i < 500; i++, made.incrementAndGet()) ByteBufAllocator.DEFAULT.buffer(1);
          Await.until(
              "all are found",
              () -> {
                Garbage.collect();
                return Monitor.memory().leakedBuffers() - before == made.get();
              });
          return all(Incident.Leaked.class)
              .anyMatch(it -> it.handler().equals(MonitoringTest.class.getName()));
        });
    Await.until("it is logged", () -> logs.has("They came from " + MonitoringTest.class.getName()));
  }

  @Test
  void anObserverThatThrowsHarmsNobody() throws Exception {
    var broken =
        new Observer() {
          @Override
          public void loopStarted(MonitoredLoop loop) {
            throw new IllegalStateException("broken");
          }
        };
    Monitor.addObserver(broken);
    try {
      assertThat(net.loop().submit(() -> 1).get()).isEqualTo(1);
    } finally {
      Monitor.removeObserver(broken);
    }
    Await.until("it is logged", () -> logs.has("The observer"));
  }

  @Test
  void loopsWhoseThreadsShareANameAreToldApart() throws Exception {
    for (var loop :
        net.group(builder -> builder.loops(2).threadFactory(task -> new Thread(task, "twin"))))
      loop.submit(() -> {}).sync();
    assertThat(Monitor.loops()).extracting(MonitoredLoop::name).contains("twin", "twin#2");
  }

  private final class SleepsAtTheEnd extends ChannelInboundHandlerAdapter {
    @Override
    public void channelInactive(ChannelHandlerContext ctx) throws InterruptedException {
      release.await();
    }
  }

  @Test
  void aHandlerThatSleepsAfterItsChannelHasClosedIsNamed() throws Exception {
    var innocent =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelInactive(ChannelHandlerContext ctx) {
            ctx.fireChannelInactive();
          }
        };
    Channel channel =
        net.wire(impatient(), each -> each.pipeline().addLast(innocent, new SleepsAtTheEnd()))
            .channel();
    channel.close();
    assertThat(awaitBlockedBy(SleepsAtTheEnd.class).channel()).isEqualTo(channel.toString());
  }

  @Test
  void aSleepingListenerIsBlamedInsteadOfEddysOwnHandler() throws Exception {
    var own =
        new CombinedChannelDuplexHandler<>(
            new ChannelInboundHandlerAdapter(), new ChannelOutboundHandlerAdapter());
    Channel channel = net.wire(impatient(), each -> each.pipeline().addLast(own)).channel();
    channel.setOption(ChannelOption.FLUSH_JOIN_BYTES, 0);
    channel.writeAndFlush(
        TestStream.buffer(0, 1), channel.newPromise().addListener(_ -> release.await()));
    assertThat(awaitBlockedBy(MonitoringTest.class).channel()).isEqualTo(channel.toString());
  }

  @Test
  void anAllocationOnALoopTellsNoObserverOfALeak() throws Exception {
    Queue<Thread> told = new ConcurrentLinkedQueue<>();
    var threads =
        new Observer() {
          @Override
          public void happened(Incident incident) {
            if (incident instanceof Incident.Leaked) told.add(Thread.currentThread());
          }
        };
    Monitor.addObserver(threads);
    try {
      Thread loop =
          net.loop()
              .submit(() -> {
                ByteBufAllocator.DEFAULT.buffer(MB);
                Garbage.collect();
                Await.until(
                    "it is found",
                    () -> ByteBufAllocator.DEFAULT.buffer(MB).release() && !told.isEmpty());
                return Thread.currentThread();
              })
              .get();
      assertThat(told).doesNotContain(loop);
    } finally {
      Monitor.removeObserver(threads);
    }
  }

  @Test
  void aHolderThatCannotBeTouchedIsStillDelivered() {
    var holder =
        new DefaultByteBufHolder(Unpooled.buffer(1)) {
          @Override
          public ByteBufHolder touch(Object hint) {
            throw new UnsupportedOperationException();
          }
        };
    var channel = new EmbeddedChannel(new Passer());
    channel.writeInbound(holder);
    assertThat(channel.<Object>readInbound()).isSameAs(holder);
  }

  @Test
  void aLoopThatOnlyReceivesIsBusyForMostOfItsProcessorTime() throws Exception {
    EventLoopGroup group = net.loop();
    MonitoredLoop loop = monitored(group);
    var discard =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object message) {
            ReferenceCountUtil.release(message);
          }
        };
    OutputStream peer =
        net.wire(group, channel -> channel.pipeline().addLast(discard))
            .peer()
            .socket
            .getOutputStream();
    byte[] megabyte = new byte[MB];
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    for (int i = 0; i < 256; i++)
      peer.write(megabyte); // Until the handlers are compiled, they dominate.
    LoopStats before = loop.stats();
    long cpuBefore = group.submit(threads::getCurrentThreadCpuTime).get();
    for (int i = 0; i < 256; i++) peer.write(megabyte);
    long cpu = group.submit(threads::getCurrentThreadCpuTime).get() - cpuBefore;
    assertThat(loop.stats().ioNanos() - before.ioNanos()).isGreaterThan(cpu / 2);
  }
}

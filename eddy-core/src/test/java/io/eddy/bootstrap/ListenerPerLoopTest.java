package io.eddy.bootstrap;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.local.LocalAddress;
import io.eddy.channel.local.LocalChannel;
import io.eddy.channel.local.LocalServerChannel;
import io.eddy.channel.socket.nio.NioServerSocketChannel;
import io.eddy.internal.loop.Reactor;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ListenerPerLoopTest extends OnEveryDriver {
  private static final int LOOPS = 3;

  /** The chance that the kernel's hash misses a loop with this many is one in ten billion. */
  private static final int ENOUGH = 60;

  private final List<Channel> children = new CopyOnWriteArrayList<>();
  private EventLoopGroup group;
  private ServerBootstrap bootstrap;

  @BeforeEach
  void makeBootstrap() {
    group = net.group(builder -> builder.loops(LOOPS));
    bootstrap =
        new ServerBootstrap().group(group).listenerPerLoop(true).childHandler(children::add);
  }

  private Channel listen() {
    return bootstrap.bind(net.anyPort()).syncUninterruptibly().channel();
  }

  private void dial(Channel listener, int count) throws IOException {
    for (int i = 0; i < count; i++) net.dial(listener.localAddress());
  }

  private void awaitChildren(int count) {
    net.until(count + " are accepted", () -> children.size() >= count);
  }

  private void settle() {
    for (int round = 0; round < 2; round++) group.forEach(loop -> Net.turns((EventLoop) loop));
  }

  private List<EventLoop> loopsUsed() {
    return children.stream().map(Channel::eventLoop).distinct().toList();
  }

  private static int portOf(Channel listener) {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Asks the kernel, in whose tables the state 0A means listening. */
  private static long listeningSockets(int port) throws IOException {
    List<String> rows = new ArrayList<>(Files.readAllLines(Path.of("/proc/net/tcp")));
    Path six = Path.of("/proc/net/tcp6");
    if (Files.exists(six)) rows.addAll(Files.readAllLines(six));
    String listening = ".*:%04X 0+:0000 0A .*".formatted(port);
    return rows.stream().filter(row -> row.matches(listening)).count();
  }

  private static CountDownLatch block(EventExecutor loop) throws InterruptedException {
    var entered = new CountDownLatch(1);
    var gate = new CountDownLatch(1);
    loop.submit(() -> {
      entered.countDown();
      return gate.await(Await.PATIENCE.toSeconds(), SECONDS);
    });
    entered.await();
    return gate;
  }

  private EventExecutor otherLoop(Channel listener) {
    for (EventExecutor loop : group) if (loop != listener.eventLoop()) return loop;
    throw new AssertionError();
  }

  @Test
  void everyLoopListensOnTheOneChosenPortAndCloseFreesIt() throws Exception {
    Channel listener = listen();
    assertThat(listeningSockets(portOf(listener))).isEqualTo(LOOPS);
    dial(listener, ENOUGH);
    awaitChildren(ENOUGH);
    assertThat(loopsUsed()).hasSize(LOOPS);
    assertThat(children).allMatch(child -> child.parent() == listener);
    listener.close().sync();
    assertThat(listeningSockets(portOf(listener))).isZero();
    assertThat(children).allMatch(Channel::isActive);
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void thePortCanBeBoundAgainAsSoonAsTheCloseCompletes() throws Exception {
    Channel listener = listen();
    SocketAddress address = listener.localAddress();
    for (int i = 0; i < 30; i++) {
      listener.close().sync();
      listener = bootstrap.bind(address).sync().channel();
    }
    assertThat(listeningSockets(portOf(listener))).isEqualTo(LOOPS);
  }

  @Test
  void connectionsDoNotVisitTheChannelsLoop() throws Exception {
    bootstrap.handler(new ChannelInboundHandlerAdapter());
    Channel listener = listen();
    settle();
    CountDownLatch gate = block(listener.eventLoop());
    dial(listener, ENOUGH);
    net.until("the other loops serve", () -> loopsUsed().size() == LOOPS - 1);
    assertThat(loopsUsed()).doesNotContain(listener.eventLoop());
    gate.countDown();
    awaitChildren(ENOUGH);
  }

  @Test
  void aServerHandlerSeesEveryConnectionOnOneThreadAndMayRefuseIt() throws Exception {
    Channel listener = listen();
    var threads = new CopyOnWriteArrayList<Thread>();
    listener
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object child) {
                threads.add(Thread.currentThread());
                if (threads.size() % 2 == 0) ((Channel) child).close();
                else ctx.fireChannelRead(child);
              }
            });
    settle(); // The handler starts in a task.
    dial(listener, 2 * ENOUGH);
    net.until("all are seen", () -> threads.size() == 2 * ENOUGH);
    awaitChildren(ENOUGH);
    settle();
    assertThat(children).hasSize(ENOUGH);
    assertThat(threads).allMatch(listener.eventLoop()::inEventLoop);
    assertThat(loopsUsed()).hasSize(LOOPS);
  }

  @Test
  void aServerHandlerLearnsOfTheEndOfEveryRead() throws Exception {
    var completed = new AtomicInteger();
    bootstrap.handler(
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelReadComplete(ChannelHandlerContext ctx) {
            completed.incrementAndGet();
          }
        });
    Channel listener = listen();
    for (int i = 0; i < ENOUGH; i++) {
      int before = completed.get();
      dial(listener, 1);
      net.until("the read completes", () -> completed.get() > before);
    }
  }

  @Test
  void afterAServerHandlerAConnectionReturnsToTheLoopThatAcceptedIt() throws Exception {
    Channel listener = listen();
    var seen = new AtomicInteger();
    listener
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object child) {
                seen.incrementAndGet();
                ctx.fireChannelRead(child);
              }
            });
    settle();
    // A blocked loop accepts nothing, so nothing that the handler sees may wait for it.
    EventExecutor blocked = otherLoop(listener);
    CountDownLatch gate = block(blocked);
    dial(listener, ENOUGH);
    net.until("all that it saw are served", () -> seen.get() > 9 && children.size() == seen.get());
    assertThat(loopsUsed()).noneMatch(loop -> loop == blocked);
    gate.countDown();
    awaitChildren(ENOUGH);
  }

  @Test
  void withAutoReadOffEachReadAcceptsOne() throws Exception {
    bootstrap.option(ChannelOption.AUTO_READ, false);
    Channel listener = listen();
    dial(listener, ENOUGH);
    for (int reads = 0; reads < 6; reads++) {
      awaitChildren(reads);
      settle();
      assertThat(children).hasSize(reads);
      listener.read();
    }
    listener.config().setAutoRead(true);
    awaitChildren(ENOUGH);
  }

  @Test
  void aHandlerThatTurnsAutoReadOffStopsEveryLoop() throws Exception {
    bootstrap.handler(
        new ChannelInboundHandlerAdapter() {
          private int seen;

          @Override
          public void channelRead(ChannelHandlerContext ctx, Object child) {
            if (++seen == 5) ctx.channel().config().setAutoRead(false);
            ctx.fireChannelRead(child);
          }
        });
    Channel listener = listen();
    dial(listener, ENOUGH);
    awaitChildren(5);
    settle();
    assertThat(children).hasSize(5);
    listener.config().setAutoRead(true);
    awaitChildren(ENOUGH);
  }

  @Test
  void connectionsOnTheirWayToTheHandlerAreClosedWithTheChannel() throws Exception {
    bootstrap.handler(
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object child) {
            ((Channel) child).close();
            ctx.close();
          }
        });
    Channel listener = listen();
    settle();
    CountDownLatch gate = block(listener.eventLoop());
    List<java.net.Socket> peers = new ArrayList<>();
    for (int i = 0; i < ENOUGH; i++)
      peers.add(new java.net.Socket(net.anyPort().getAddress(), portOf(listener)));
    gate.countDown();
    for (java.net.Socket peer : peers) {
      try (peer) {
        peer.setSoTimeout((int) Await.PATIENCE.toMillis());
        assertThat(peer.getInputStream().read()).isEqualTo(-1);
      } catch (java.net.SocketException _) {
        // One that was still in a backlog is reset.
      }
    }
    assertThat(children).isEmpty();
  }

  @Test
  void optionsReachEverySocketBeforeAndAfterTheBind() throws Exception {
    bootstrap.option(ChannelOption.SO_RCVBUF, 30 * KB);
    Channel listener = listen();
    dial(listener, ENOUGH);
    awaitChildren(ENOUGH);
    assertThat(children).allMatch(child -> child.getOption(ChannelOption.SO_RCVBUF) == 30 * KB);
    children.clear();
    listener.setOption(ChannelOption.SO_RCVBUF, 50 * KB);
    dial(listener, ENOUGH);
    awaitChildren(ENOUGH);
    assertThat(children).allMatch(child -> child.getOption(ChannelOption.SO_RCVBUF) == 50 * KB);
  }

  @Test
  void aPortInUseFailsTheBindEvenIfItsOwnerHasAListenerPerLoop() throws Exception {
    try (var other = new ServerSocket(0, 1, net.anyPort().getAddress())) {
      assertThat(bootstrap.bind(other.getLocalSocketAddress()).await().cause())
          .isInstanceOf(BindException.class);
    }
    Channel first = listen();
    var second = bootstrap.bind(first.localAddress()).await();
    assertThat(second.cause()).isInstanceOf(BindException.class);
    second.channel().closeFuture().sync();
    assertThat(listeningSockets(portOf(first))).isEqualTo(LOOPS);
  }

  @Test
  void aServerThatAsksToShareThePortCanReplaceAnother() throws Exception {
    Channel old = listen();
    bootstrap.option(ChannelOption.SO_REUSEPORT, true);
    Channel replacement = bootstrap.bind(old.localAddress()).sync().channel();
    old.close().sync();
    dial(replacement, ENOUGH);
    awaitChildren(ENOUGH);
    assertThat(children).allMatch(child -> child.parent() == replacement);
  }

  @Test
  void aGroupThatShutsDownClosesTheChannelAndEverySocket() throws Exception {
    for (boolean gracefully : List.of(true, false)) {
      makeBootstrap();
      var events = new Recorder();
      bootstrap.handler(events);
      Channel listener = listen();
      if (gracefully) group.shutdownGracefully();
      else group.shutdownNow();
      net.until("the group ends", group::isTerminated);
      assertThat(listener.closeFuture().isDone()).isTrue();
      assertThat(events.history())
          .isEqualTo("added registered active inactive unregistered removed");
      assertThat(listeningSockets(portOf(listener))).isZero();
    }
  }

  @Test
  void theOthersGoOnWhenOneLoopEnds() throws Exception {
    Channel listener = listen();
    otherLoop(listener).shutdownGracefully().sync();
    listener.setOption(ChannelOption.SO_RCVBUF, 50 * KB);
    dial(listener, ENOUGH);
    awaitChildren(ENOUGH);
    assertThat(loopsUsed()).hasSize(LOOPS - 1);
    listener.close().sync();
    assertThat(listeningSockets(portOf(listener))).isZero();
  }

  @Test
  void aLoopThatCannotStartFailsTheBindAndLeavesThePortFree() throws Exception {
    var threads = new AtomicInteger();
    Executor oneTooFew =
        task -> {
          if (threads.incrementAndGet() >= LOOPS) throw new OutOfMemoryError("no native thread");
          new Thread(task).start();
        };
    Channel finder = listen();
    finder.close().sync();
    Channel listener =
        new ServerBootstrap()
            .group(net.group(builder -> builder.loops(LOOPS).executor(oneTooFew)))
            .listenerPerLoop(true)
            .childHandler(children::add)
            .register()
            .sync()
            .channel();
    assertThat(listener.bind(finder.localAddress()).await().cause())
        .hasMessageContaining("no native thread");
    net.until("it closes", listener.closeFuture()::isDone);
    assertThat(listeningSockets(portOf(finder))).isZero();
  }

  @Test
  void aLoopThatHasEndedDoesNotFailTheBind() throws Exception {
    Channel listener = bootstrap.register().sync().channel();
    otherLoop(listener).shutdownGracefully().sync();
    listener.bind(net.anyPort()).sync();
    assertThat(listeningSockets(portOf(listener))).isEqualTo(LOOPS - 1);
    dial(listener, ENOUGH);
    awaitChildren(ENOUGH);
  }

  @Test
  void aCloseDuringTheBindLeavesThePortFree() throws Exception {
    Channel listener = bootstrap.register().sync().channel();
    listener.bind(net.anyPort(), listener.newPromise().addListener(ChannelFutureListener.CLOSE));
    net.until("it closes", listener.closeFuture()::isDone);
    assertThat(listeningSockets(portOf(listener))).isZero();
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void aLoopThatIsStoppedBeforeItTakesItsSocketClosesIt() throws Exception {
    Channel listener = bootstrap.register().sync().channel();
    EventExecutor stopped = otherLoop(listener);
    CountDownLatch gate = block(stopped);
    listener.bind(net.anyPort()).sync();
    stopped.shutdownGracefully(0, 0, SECONDS);
    gate.countDown();
    net.until("it ends", stopped::isTerminated);
    assertThat(listeningSockets(portOf(listener))).isEqualTo(LOOPS - 1);
  }

  @Test
  void noConnectionGetsPastTheHandlerWhileACloseRemovesIt() throws Exception {
    var refuser =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object child) {
            ((Channel) child).close();
          }
        };
    Channel listener =
        bootstrap
            .channel(ClosedOnceSeenActive.class)
            .handler(refuser)
            .bind(net.anyPort())
            .sync()
            .channel();
    settle();
    List<CountDownLatch> gates = new ArrayList<>();
    for (EventExecutor loop : group) gates.add(block(loop));
    dial(listener, ENOUGH);
    gates.forEach(CountDownLatch::countDown);
    settle();
    assertThat(children).isEmpty();
  }

  /** Closes just after another loop has found it active, as if that loop's thread had paused. */
  public static final class ClosedOnceSeenActive extends NioServerSocketChannel {
    @Override
    public boolean isActive() {
      boolean active = super.isActive();
      if (active && Reactor.current() != null && !eventLoop().inEventLoop()) {
        close();
        Await.until("its handlers are removed", () -> pipeline().first() == null);
      }
      return active;
    }
  }

  @Test
  void anotherLoopThatWaitsForTheCloseIsNotStuck() throws Exception {
    Channel listener = listen();
    var waiting = otherLoop(listener).submit(() -> listener.close().sync());
    net.until("the close completes", waiting::isSuccess);
    settle();
    assertThat(listeningSockets(portOf(listener))).isZero();
  }

  @Test
  void aDeregisteredChannelAcceptsNothingUntilItIsBack() throws Exception {
    Channel listener = listen();
    listener.deregister().sync();
    dial(listener, ENOUGH);
    settle();
    assertThat(children).isEmpty();
    ((EventLoop) otherLoop(listener)).register(listener).sync();
    awaitChildren(ENOUGH);
    listener.deregister().sync();
    listener.close().sync();
    assertThat(listeningSockets(portOf(listener))).isZero();
  }

  @Test
  void aUnixSocketHasOneListenerAndTheLoopsTakeTurns(@TempDir Path folder) throws Exception {
    var address = UnixDomainSocketAddress.of(folder.resolve("socket"));
    bootstrap.bind(address).sync();
    EventLoopGroup clients = net.loop();
    for (int i = 0; i < LOOPS; i++) net.connect(clients, address, _ -> {});
    awaitChildren(LOOPS);
    assertThat(loopsUsed()).hasSize(LOOPS);
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void soDoesALocalChannel() throws Exception {
    Channel listener =
        bootstrap.channel(LocalServerChannel.class).bind(LocalAddress.ANY).sync().channel();
    var client = new Bootstrap().group(net.loop()).channel(LocalChannel.class).handler(_ -> {});
    for (int i = 0; i < LOOPS; i++) client.connect(listener.localAddress()).sync();
    awaitChildren(LOOPS);
    assertThat(loopsUsed()).hasSize(LOOPS);
  }

  @Test
  void aBossGroupIsRefused() {
    var withBoss =
        new ServerBootstrap().group(net.loop(), group).listenerPerLoop(true).childHandler(_ -> {});
    assertThatThrownBy(() -> withBoss.bind(net.anyPort())).hasMessageContaining("group(workers)");
  }
}

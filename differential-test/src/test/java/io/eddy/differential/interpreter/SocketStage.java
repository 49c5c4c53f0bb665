package io.eddy.differential.interpreter;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.differential.Action.Peer;
import io.eddy.differential.Difference;
import io.eddy.differential.Medium;
import io.eddy.differential.Program.Option;
import io.eddy.differential.Program.Place;
import io.eddy.testkit.Await;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DuplexChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** A TCP connection on loopback. */
final class SocketStage implements Stage {
  private static final SocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  /** Fixed, so that a large write never fits and the small ones always do. */
  private static final int KERNEL_BUFFER = 128 * 1024;

  private record Driver(
      IoHandlerFactory factory, Supplier<Channel> listener, Supplier<Channel> connection) {}

  private final Driver driver;
  private final EventLoop eventLoop;
  private final Turn loop;
  private final Turn worker = new Turn(new DefaultEventExecutorGroup(1).next());
  private final Channel listener;
  private final BlockingQueue<Channel> accepted = new LinkedBlockingQueue<>();
  private final ServerSocketChannel peerListener = ServerSocketChannel.open();

  /** A second connection to the same loop. Its echo shows that the loop has polled its sockets. */
  private final Socket sentinel = new Socket();

  private Run run;
  private SocketPeer peer;

  SocketStage(Medium medium) throws Exception {
    driver =
        switch (medium) {
          case EPOLL ->
              new Driver(
                  EpollIoHandler.newFactory(),
                  EpollServerSocketChannel::new,
                  EpollSocketChannel::new);
          case IO_URING ->
              new Driver(
                  IoUringIoHandler.newFactory(),
                  IoUringServerSocketChannel::new,
                  IoUringSocketChannel::new);
          default ->
              new Driver(
                  NioIoHandler.newFactory(), NioServerSocketChannel::new, NioSocketChannel::new);
        };
    eventLoop = new MultiThreadIoEventLoopGroup(1, driver.factory).next();
    peerListener.setOption(StandardSocketOptions.SO_RCVBUF, KERNEL_BUFFER);
    peerListener.bind(ANY_PORT).configureBlocking(false);
    listener = driver.listener.get();
    listener
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object child) {
                accepted.add((Channel) child);
              }
            });
    eventLoop.register(listener).sync();
    listener.bind(ANY_PORT).sync();
    openSentinel();
    loop = new Turn(eventLoop);
  }

  private void openSentinel() throws Exception {
    sentinel.setTcpNoDelay(true);
    sentinel.setSoTimeout((int) Await.PATIENCE.toMillis());
    sentinel.connect(listener.localAddress());
    Channel echo = nextAccepted();
    echo.pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object message) {
                ctx.writeAndFlush(message);
              }
            });
    eventLoop.register(echo).sync();
  }

  private Channel nextAccepted() throws InterruptedException {
    return accepted.poll(Await.PATIENCE.toSeconds(), SECONDS);
  }

  @Override
  public Channel open(Run run) throws Exception {
    this.run = run;
    peer = null;
    Channel channel;
    if (run.program.has(Option.ACCEPTED)) {
      var socket = SocketChannel.open().setOption(StandardSocketOptions.SO_RCVBUF, KERNEL_BUFFER);
      socket.connect(listener.localAddress());
      peer = new SocketPeer(socket);
      loop.release();
      channel = nextAccepted();
      loop.hold();
    } else {
      channel = driver.connection.get();
    }
    channel.config().setOption(ChannelOption.SO_SNDBUF, KERNEL_BUFFER);
    channel
        .config()
        .setOption(ChannelOption.ALLOW_HALF_CLOSURE, run.program.has(Option.HALF_CLOSURE));
    return channel;
  }

  @Override
  public ChannelFuture register(Channel channel) {
    return eventLoop.register(channel);
  }

  @Override
  public SocketAddress remote() {
    return run.program.has(Option.ACCEPTED) ? null : peerListener.socket().getLocalSocketAddress();
  }

  @Override
  public EventExecutor worker() {
    return worker.executor;
  }

  @Override
  public void perform(Place place, Runnable actions) {
    if (place == Place.LOOP) eventLoop.execute(actions);
    else actions.run();
  }

  @Override
  public void peer(Peer action) throws IOException {
    if (peer != null) peer.perform(action);
  }

  @Override
  public void settle() throws IOException {
    String end = peer == null ? null : peer.end;
    settleLoop();
    while (worker.hasTasks()) {
      worker.take();
      settleLoop();
    }
    if (peer == null) return;
    byte[] arrived = peer.takeArrived();
    if (arrived.length > 0) run.trace.note("peer", Messages.describe(arrived));
    if (end == null && peer.end != null) {
      if (peer.sentBytes > run.wire.readBytes)
        run.trace.aside(Difference.UNREAD_INPUT_IS_DISCARDED, "peer: " + peer.end);
      else run.trace.note("peer", peer.end);
      run.differences.peerSawEnd(peer.receivedBytes);
    }
  }

  private void settleLoop() throws IOException {
    Instant deadline = Instant.now().plus(Await.PATIENCE);
    while (!run.trace.isStuck()) {
      int seen = run.trace.size();
      loop.release();
      // The first echo may come from a poll that began too early, or ahead of the channel's events.
      for (int echo = 0; echo < 3; echo++) {
        sentinel.getOutputStream().write(0);
        if (sentinel.getInputStream().read() < 0) throw new IOException("The sentinel was closed");
      }
      loop.hold();
      SocketChannel socket = peer == null ? peerListener.accept() : null;
      if (socket != null) peer = new SocketPeer(socket);
      boolean moved = (peer != null && peer.read()) || run.trace.size() != seen;
      String awaited = awaited();
      if (awaited == null && !moved) return;
      if (Instant.now().isAfter(deadline))
        run.trace.stuck(awaited == null ? "it is quiet" : awaited);
    }
  }

  /** What is still to come, or null. */
  private String awaited() {
    var channel = (DuplexChannel) run.channel;
    if (!run.trace.isStillCompared()) return null;
    if (peer == null) return channel.isActive() ? "the peer accepts" : null;
    if (!peer.isReading()) return null;
    if (!channel.isOpen() || channel.isOutputShutdown()) return "the peer sees the end";
    return peer.receivedBytes < run.wire.flushedBytes ? "the peer has what was flushed" : null;
  }

  @Override
  public void finish() throws IOException {
    // A reset leaves no port in TIME_WAIT, of which a wide sweep would run out.
    peer(Peer.RESET);
    settle();
    // A channel that closed as it connected may have left a connection behind.
    for (SocketChannel left; (left = peerListener.accept()) != null; ) left.close();
  }

  @Override
  public void close() throws IOException {
    worker.release();
    try (var _ = peerListener) {
      sentinel.close();
    } finally {
      loop.shutDown();
      worker.shutDown();
    }
  }
}

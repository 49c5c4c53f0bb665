package io.eddy.differential.interpreter;

import io.eddy.differential.Action.Peer;
import io.eddy.differential.Program.Option;
import io.eddy.differential.Program.Place;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalAddress;
import io.netty.channel.local.LocalChannel;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.local.LocalServerChannel;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.EventExecutor;
import java.io.ByteArrayOutputStream;
import java.net.SocketAddress;
import java.util.List;

/** A pair of local channels, on one loop or on two. */
final class LocalStage implements Stage {
  private final Turn loop = newLoop();
  private final Turn otherLoop = newLoop();
  private final Turn worker = new Turn(new DefaultEventExecutorGroup(1).next());
  private final List<Turn> turns = List.of(loop, otherLoop, worker);

  private Run run;
  private Turn peerTurn;
  private EventLoop peerLoop;
  private final ByteArrayOutputStream arrived = new ByteArrayOutputStream();
  private boolean stalled;
  private boolean ended;
  private Channel listener;
  private Channel accepted;
  private Channel peer;
  private int sends;

  private static Turn newLoop() {
    return new Turn(new MultiThreadIoEventLoopGroup(1, LocalIoHandler.newFactory()).next());
  }

  @Override
  public Channel open(Run run) {
    this.run = run;
    peer = null;
    sends = 0;
    ended = false;
    peerTurn = run.program.has(Option.TWO_LOOPS) ? otherLoop : loop;
    peerLoop = (EventLoop) peerTurn.executor;
    stalled = false;
    arrived.reset();
    listener = new LocalServerChannel();
    listener
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object child) {
                if (run.program.has(Option.ACCEPTED)) accepted = (Channel) child;
                else startPeer((Channel) child);
              }
            });
    peerLoop.register(listener).addListener(_ -> listener.bind(LocalAddress.ANY));
    settle();
    if (!run.program.has(Option.ACCEPTED)) return new LocalChannel();
    startPeer(new LocalChannel()).addListener(_ -> peer.connect(listener.localAddress()));
    settle();
    return accepted;
  }

  private ChannelFuture startPeer(Channel channel) {
    peer = channel;
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object message) {
                run.differences.reachedLocalPeer();
                arrived.writeBytes(
                    message instanceof ByteBuf buffer
                        ? ByteBufUtil.getBytes(buffer)
                        : Messages.bytes((String) message));
                ReferenceCountUtil.release(message);
              }

              @Override
              public void channelInactive(ChannelHandlerContext ctx) {
                ended = true;
              }
            });
    return peerLoop.register(channel);
  }

  @Override
  public ChannelFuture register(Channel channel) {
    return ((EventLoop) loop.executor).register(channel);
  }

  @Override
  public SocketAddress remote() {
    return run.program.has(Option.ACCEPTED) ? null : listener.localAddress();
  }

  @Override
  public EventExecutor worker() {
    return worker.executor;
  }

  @Override
  public void perform(Place place, Runnable actions) {
    switch (place) {
      case LOOP -> loop.submit(actions);
      case PEER -> peerTurn.submit(actions);
      case OTHER_THREAD -> actions.run();
    }
  }

  @Override
  public void peer(Peer action) {
    if (peer == null) return;
    switch (action) {
      case SEND -> peer.writeAndFlush(Unpooled.wrappedBuffer(Messages.bytes("<p" + sends++ + ">")));
      case STALL, RESUME -> {
        stalled = action == Peer.STALL;
        peer.config().setAutoRead(!stalled);
      }
      case HALF_CLOSE, HANG_UP, RESET -> {
        if (stalled) arrived.reset(); // Netty may have finished one read that was under way.
        peer.close();
      }
    }
  }

  @Override
  public void settle() {
    // A turn of one loop may leave work for the other that is not a task.
    for (int quiet = 0; quiet < 2 && !run.trace.isStuck(); ) {
      int seen = run.trace.size() + arrived.size();
      loop.take();
      if (peerTurn != loop) peerTurn.take();
      if (worker.hasTasks()) worker.take();
      boolean moved = run.trace.size() + arrived.size() != seen;
      quiet = moved || turns.stream().anyMatch(Turn::hasTasks) ? 0 : quiet + 1;
    }
    if (stalled) return;
    if (arrived.size() > 0) run.trace.note("peer", Messages.describe(arrived.toByteArray()));
    if (ended) run.trace.note("peer", "end");
    arrived.reset();
    ended = false;
  }

  @Override
  public void finish() {
    peer(Peer.HANG_UP);
    listener.close();
    settle();
  }

  @Override
  public void close() {
    turns.forEach(Turn::release);
    turns.forEach(Turn::shutDown);
  }
}

package io.eddy.examples.rpc;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.net.ConnectException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes calls with a timeout, and reconnects. All of its state stays on one loop. */
public final class RpcClient implements AutoCloseable {
  private static final Duration RETRY = Duration.ofMillis(100);

  private final EventLoop loop;
  private final Bootstrap bootstrap;
  private final Map<Long, Promise<String>> pending = new HashMap<>();
  private @Nullable Channel channel;
  private long lastId;
  private boolean closed;

  public RpcClient(EventLoopGroup group, SocketAddress server) {
    loop = group.next();
    bootstrap =
        new Bootstrap()
            .group(loop)
            .remoteAddress(server)
            .handler(fresh -> MessageCodec.install(fresh).addLast(new Replies()));
    loop.execute(this::connect);
  }

  private void connect() {
    if (closed) return;
    channel = bootstrap.connect().channel();
    channel
        .closeFuture()
        .addListener(_ -> {
          List.copyOf(pending.values())
              .forEach(reply -> reply.tryFailure(new ClosedChannelException()));
          if (!loop.isShuttingDown()) loop.schedule(this::connect, RETRY);
        });
  }

  /** Fails at once while there is no connection. Whether to try again is the caller's choice. */
  public Future<String> call(String request, Duration timeout) {
    Promise<String> reply = loop.newPromise();
    loop.execute(() -> send(request, timeout, reply));
    return reply;
  }

  private void send(String request, Duration timeout, Promise<String> reply) {
    if (channel == null || !channel.isActive()) {
      reply.tryFailure(new ConnectException("Not connected"));
      return;
    }
    long id = ++lastId;
    pending.put(id, reply);
    Future<?> timer =
        loop.schedule(
            () -> reply.tryFailure(new TimeoutException("No reply in " + timeout)), timeout);
    reply.addListener(_ -> {
      pending.remove(id);
      timer.cancel(false);
    });
    channel.writeAndFlush(new Message(id, request), channel.voidPromise());
  }

  @Override
  public void close() {
    loop.execute(() -> {
      closed = true;
      if (channel != null) channel.close();
    });
  }

  private final class Replies extends SimpleChannelInboundHandler<Message> {
    @Override
    protected void channelRead0(ChannelHandlerContext ctx, Message message) {
      Promise<String> reply = pending.get(message.id());
      if (reply != null) reply.trySuccess(message.body());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      ctx.close();
    }
  }
}

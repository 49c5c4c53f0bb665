package io.eddy.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoop;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.FixedLengthFrameDecoder;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Requests and replies whose both ends are on one loop, so that it is busy with no other thread's
 * help. Each message is a new buffer from the pool. The loop owns the fields.
 */
final class LoopTraffic {
  private static final int CONNECTIONS = 8;

  /** Each takes another path through the pool and the budget. */
  enum Load {
    /** Copied into a send block. */
    SMALL(64, 32, true),
    /** Pinned where it is. */
    DIRECT(4 << 10, 16, true),
    /** A reused array, which is copied through the table that finds broadcasts. */
    HEAP(16 << 10, 8, false),
    /** Too large for a loop's cache, and for its share of the budget. */
    LARGE(512 << 10, 1, true);

    final int size;
    final int depth;
    final boolean direct;

    Load(int size, int depth, boolean direct) {
      this.size = size;
      this.depth = depth;
      this.direct = direct;
    }
  }

  private final EventLoop loop;
  private final Load load;
  private final List<Channel> clients = new ArrayList<>();
  private CompletableFuture<Long> finished = new CompletableFuture<>();
  private long deadline;
  private long asked;
  private long answered;

  LoopTraffic(EventLoop loop, Load load) throws InterruptedException {
    this.loop = loop;
    this.load = load;
    var server =
        new ServerBootstrap().group(loop).childHandler(child -> setUp(child, new Server()));
    var client = new Bootstrap().group(loop).handler(channel -> setUp(channel, new Client()));
    Channel listener = server.bind(InetAddress.getLoopbackAddress(), 0).sync().channel();
    for (int i = 0; i < CONNECTIONS; i++)
      clients.add(client.connect(requireNonNull(listener.localAddress())).sync().channel());
  }

  private void setUp(Channel channel, SimpleChannelInboundHandler<ByteBuf> end) {
    channel.pipeline().addLast(new FixedLengthFrameDecoder(load.size), end);
  }

  /** Runs for one turn, and gives the number of requests. Any thread may call it. */
  CompletableFuture<Long> run() {
    var result = new CompletableFuture<Long>();
    loop.execute(() -> {
      finished = result;
      deadline = System.nanoTime() + Variants.TURN.toNanos();
      asked = answered = 0;
      clients.forEach(this::ask);
    });
    return result;
  }

  private void ask(Channel client) {
    for (int i = 0; i < load.depth; i++) client.write(message(client, asked++));
    client.flush();
  }

  private ByteBuf message(Channel channel, long number) {
    var allocator = channel.alloc();
    ByteBuf bytes =
        load.direct ? allocator.directBuffer(load.size) : allocator.heapBuffer(load.size);
    return bytes.writeLong(number).writerIndex(load.size);
  }

  private final class Server extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf request) {
      ctx.writeAndFlush(message(ctx.channel(), request.readLong()));
    }
  }

  private final class Client extends SimpleChannelInboundHandler<ByteBuf> {
    private long replies;

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf reply) {
      if (reply.readLong() % load.depth != replies % load.depth)
        finished.completeExceptionally(new AssertionError("A reply is out of order"));
      answered++;
      if (++replies % load.depth != 0) return;
      if (System.nanoTime() < deadline) ask(ctx.channel());
      else if (answered == asked) finished.complete(answered);
    }
  }
}

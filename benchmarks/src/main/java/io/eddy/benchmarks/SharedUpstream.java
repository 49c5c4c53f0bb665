package io.eddy.benchmarks;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.EventLoop;
import io.eddy.handler.codec.LengthFieldBasedFrameDecoder;
import io.eddy.handler.codec.LengthFieldPrepender;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * A naive gateway: every client's bytes go, tagged, over one connection to an echo server, and each
 * reply goes back to the client that its tag names. One loop owns it.
 */
final class SharedUpstream {
  private final Map<Long, Channel> clients = new HashMap<>();
  private final Channel upstream;
  private long lastTag;

  SharedUpstream(EventLoop loop, SocketAddress echo) throws InterruptedException {
    upstream =
        new Bootstrap()
            .group(loop)
            .handler(channel ->
                channel
                    .pipeline()
                    .addLast(
                        new LengthFieldBasedFrameDecoder(1 << 20, 0, 4, 0, 4),
                        new LengthFieldPrepender(4),
                        new Replies()))
            .connect(echo)
            .sync()
            .channel();
  }

  void serve(Channel client) {
    long tag = ++lastTag;
    clients.put(tag, client);
    client.closeFuture().addListener(_ -> clients.remove(tag));
    client.pipeline().addLast(new Requests(tag));
  }

  private final class Requests extends ChannelInboundHandlerAdapter {
    private final long tag;

    Requests(long tag) {
      this.tag = tag;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object bytes) {
      upstream.writeAndFlush(Unpooled.wrappedBuffer(Unpooled.copyLong(tag), (ByteBuf) bytes));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      if (cause instanceof ChannelEvictedException || !(cause instanceof IOException))
        ctx.fireExceptionCaught(cause);
    }
  }

  private final class Replies extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      var frame = (ByteBuf) message;
      Channel client = clients.get(frame.readLong());
      if (client == null) frame.release();
      else client.writeAndFlush(frame);
    }
  }
}

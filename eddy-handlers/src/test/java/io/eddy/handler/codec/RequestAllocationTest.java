package io.eddy.handler.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.EventLoopGroup;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/**
 * What a loop allocates for a request. The bounds hold for the interpreter, which makes every
 * object.
 */
class RequestAllocationTest extends OnEveryDriver {
  private static final int ROUNDS = 200;
  private static final int FRAME = 64;

  private long bytesPerRequest(int depth, ChannelHandler... handlers) throws Exception {
    EventLoopGroup group = net.loop();
    Net.Wire wire =
        net.wire(group, channel -> channel.pipeline().addLast(handlers).addLast(new Responder()));
    ByteBuffer requests = ByteBuffer.allocate(depth * FRAME);
    for (int i = 0; i < depth; i++) requests.putInt(i * FRAME, FRAME - Integer.BYTES);
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long loop = group.submit(() -> Thread.currentThread().threadId()).get();
    long before = 0;
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      if (round == 0) before = threads.getThreadAllocatedBytes(loop);
      wire.peer().socket.getOutputStream().write(requests.array());
      assertThat(wire.peer().socket.getInputStream().readNBytes(depth * FRAME))
          .isEqualTo(requests.array());
    }
    return (threads.getThreadAllocatedBytes(loop) - before) / ROUNDS / depth;
  }

  @Test
  void anEchoCostsABufferAPromiseAndAQueue() throws Exception {
    assertThat(bytesPerRequest(1)).isLessThan(560);
  }

  @Test
  void aPipelinedFrameCostsASliceAndAPromise() throws Exception {
    assertThat(
            bytesPerRequest(
                32,
                new LengthFieldBasedFrameDecoder(1024, 0, 4, 0, 4),
                new LengthFieldPrepender(4)))
        .isLessThan(200);
  }

  private static final class Responder extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ctx.write(message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
      ctx.flush();
    }
  }
}

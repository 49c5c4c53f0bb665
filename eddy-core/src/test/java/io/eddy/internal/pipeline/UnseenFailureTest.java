package io.eddy.internal.pipeline;

import static io.eddy.channel.ChannelFutureListener.CLOSE;
import static io.eddy.channel.ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.nio.NioIoHandler;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.Logs;
import io.eddy.util.ReferenceCountUtil;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class UnseenFailureTest {
  private final CompletableFuture<Throwable> caught = new CompletableFuture<>();

  @Test
  void theWarningSaysThatCloseDoesNotLookAndItsAdviceWorks() throws Exception {
    try (var logs = new Logs();
        var group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory())) {
      failWrite(group, "advice followed", FIRE_EXCEPTION_ON_FAILURE, CLOSE);
      failWrite(group, "only closed", CLOSE);
      // One loop checks both writes, in order.
      Await.until("the second write is logged", () -> logs.has("only closed"));
      assertThat(logs.has("advice followed")).isFalse();
      assertThat(logs.has("ChannelFutureListener.CLOSE does not")).isTrue();
      assertThat(logs.has("add FIRE_EXCEPTION_ON_FAILURE")).isTrue();
      assertThat(caught.getNow(null)).hasMessage("advice followed");
    }
  }

  private void failWrite(EventLoopGroup group, String reason, ChannelFutureListener... listeners)
      throws InterruptedException {
    Channel channel = new NioSocketChannel();
    group.register(channel).sync();
    var written = new CompletableFuture<ChannelPromise>();
    channel
        .pipeline()
        .addLast(
            new ChannelDuplexHandler() {
              @Override
              public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                ReferenceCountUtil.release(message);
                written.complete(promise);
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                caught.complete(cause);
              }
            });
    channel.write(Unpooled.buffer().writeByte(1)).addListeners(listeners);
    written.join().setFailure(new IllegalStateException(reason));
  }
}

package io.eddy.channel.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.EventLoopGroup;
import io.eddy.testkit.Await;
import io.eddy.testkit.LocalNet;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalChannelTest {
  private final LocalNet net = new LocalNet();
  private final EventLoopGroup group = net.own(new LocalEventLoopGroup(2));

  @AfterEach
  void closeNet() throws IOException {
    net.close();
  }

  private ServerBootstrap server() {
    return new ServerBootstrap()
        .group(group)
        .channel(LocalServerChannel.class)
        .childHandler(_ -> {});
  }

  @Test
  void anyObjectCrossesAsItself() throws Exception {
    var arrived = new CompletableFuture<Object>();
    var reader =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object message) {
            arrived.complete(message);
          }
        };
    Object message = List.of(1, 2);
    net.connect(group, net.serve(group, child -> child.pipeline().addLast(reader)), _ -> {})
        .writeAndFlush(message);
    assertThat(arrived.get()).isSameAs(message);
  }

  @Test
  void theEndsKnowEachOtherAndACloseEndsBoth() throws Exception {
    var far = new Recorder();
    var near = new Recorder();
    Channel listener = net.listen(group, child -> child.pipeline().addLast(far));
    Channel client =
        net.connect(group, listener.localAddress(), each -> each.pipeline().addLast(near));
    assertThat(far.channel().parent()).isSameAs(listener);
    assertThat(far.channel().remoteAddress()).isEqualTo(client.localAddress());
    assertThat(client.remoteAddress()).isEqualTo(listener.localAddress());
    client.write(TestStream.buffer(0, 10));
    client.close();
    Await.until("both finish", () -> far.isFinished() && near.isFinished());
    assertThat(far.received()).isEqualTo(10);
    assertThat(near.history()).isEqualTo("added registered active inactive unregistered removed");
    assertThat(far.channel().writeAndFlush("late").await().cause())
        .isInstanceOf(ClosedChannelException.class);
  }

  @Test
  void aNameIsHeldUntilItsChannelCloses() throws Exception {
    var address = new LocalAddress(LocalChannelTest.class);
    Channel first = server().bind(address).sync().channel();
    assertThat(server().bind(address).await().cause()).isInstanceOf(ChannelException.class);
    first.close().sync();
    assertThatThrownBy(() -> net.connect(group, address, _ -> {}))
        .isInstanceOf(ConnectException.class);
    server().bind(address).sync();
  }

  @Test
  void namesIgnoreCaseAndSpace() {
    assertThat(new LocalAddress(" Orders ")).isEqualTo(new LocalAddress("orders"));
    assertThat(new LocalAddress("Orders")).hasToString("local:orders");
    assertThatThrownBy(() -> new LocalAddress(" ")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aListenersHandlerMayRefuseAConnection() throws Exception {
    var refuser =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object child) {
            ((Channel) child).close();
          }
        };
    Channel listener = server().handler(refuser).bind(LocalAddress.ANY).sync().channel();
    assertThatThrownBy(() -> net.connect(group, listener.localAddress(), _ -> {}))
        .isInstanceOf(ConnectException.class);
  }

  @Test
  void whatIsLeftUnreadAtACloseIsReleased() throws Exception {
    var accepted = new CompletableFuture<Channel>();
    Channel listener =
        net.listen(
            group,
            child -> {
              child.config().setAutoRead(false);
              accepted.complete(child);
            });
    var message = TestStream.buffer(0, 10);
    net.connect(group, listener.localAddress(), _ -> {}).writeAndFlush(message).sync();
    accepted.get().close().sync();
    assertThat(message.refCnt()).isZero();
  }
}

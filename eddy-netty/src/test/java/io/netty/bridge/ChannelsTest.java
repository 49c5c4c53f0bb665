package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.AbstractChannel;
import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.AbstractEpollChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollMode;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueEventLoopGroup;
import io.netty.channel.kqueue.KQueueIoHandle;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.logging.LoggingHandler;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.netty.util.internal.ThreadExecutorMap;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChannelsTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final IoEventLoopGroup group =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

  @AfterEach
  void stop() {
    group.close();
  }

  @Test
  void unsafeRegistersConnectsAndWritesBehindThePipeline() throws Exception {
    try (var server = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
      Channel channel = new NioSocketChannel();
      channel
          .pipeline()
          .addLast(
              new ChannelOutboundHandlerAdapter() {
                @Override
                public void write(
                    ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                  promise.setFailure(new AssertionError("The pipeline saw the write"));
                }
              });
      ChannelPromise registered = channel.newPromise();
      channel.unsafe().register(group.next(), registered);
      registered.sync();
      ChannelPromise connected = channel.newPromise();
      channel.unsafe().connect(server.getLocalSocketAddress(), null, connected);
      connected.sync();
      ChannelPromise written = channel.newPromise();
      channel.unsafe().write(Unpooled.copyInt(0x01020304), written);
      channel.unsafe().flush();
      written.sync();
      channel.unsafe().closeForcibly();
      try (Socket peer = server.accept()) {
        assertThat(peer.getInputStream().readAllBytes()).containsExactly(1, 2, 3, 4);
      }
    }
  }

  @Test
  void aChannelWithoutALoopCanBeClosedForcibly() {
    Channel channel = new NioSocketChannel();
    channel.unsafe().closeForcibly();
    assertThat(channel.closeFuture().isSuccess()).isTrue();
  }

  @Test
  void aGroupNamesTheChannelsOfItsDriver() {
    assertThat(group.isCompatible(NioIoHandle.class)).isTrue();
    assertThat(group.isIoType(NioIoHandler.class)).isTrue();
    assertThat(group.isCompatible(EpollIoHandle.class)).isFalse();
    assertThat(group.isCompatible(KQueueIoHandle.class)).isFalse();
  }

  @Test
  void aLinuxGroupIsNotTakenForTheSelector() {
    assumeTrue(Epoll.isAvailable());
    try (var epoll = new EpollEventLoopGroup(1)) {
      assertThat(epoll.isCompatible(EpollIoHandle.class)).isTrue();
      assertThat(epoll.isIoType(NioIoHandler.class)).isFalse();
    }
    assertThat(new EpollSocketChannel()).isInstanceOf(AbstractEpollChannel.class);
  }

  @Test
  void theEpollModeIsAcceptedAndAnUnknownOptionIsNot() {
    SocketChannel channel = new EpollSocketChannel();
    assertThat(channel.config().setOption(EpollChannelOption.EPOLL_MODE, EpollMode.EDGE_TRIGGERED))
        .isTrue();
    assertThat(channel.config().setOption(ChannelOption.valueOf("UNHEARD_OF"), 1)).isFalse();
  }

  @Test
  void aProgramThatNamesKqueueGetsTheSelector() throws Exception {
    assertThat(KQueue.isAvailable()).isFalse();
    try (var loops = new KQueueEventLoopGroup(1)) {
      Channel listener =
          new ServerBootstrap()
              .group(loops)
              .channel(KQueueServerSocketChannel.class)
              .childHandler(new LoggingHandler())
              .bind(ANY_PORT)
              .sync()
              .channel();
      assertThat(listener.isActive()).isTrue();
    }
  }

  @Test
  void eachKindOfExecutorIsItsThreadsCurrentOne() throws Exception {
    try (var plain = new DefaultEventExecutor()) {
      for (EventExecutor executor : List.of(group.next(), plain, GlobalEventExecutor.INSTANCE)) {
        assertThat((Object) executor.submit(ThreadExecutorMap::currentExecutor).get())
            .isSameAs(executor);
      }
    }
    assertThat((Object) ThreadExecutorMap.currentExecutor()).isNull();
  }

  @Test
  void aPlaceholderClosesButCannotBeRegistered() {
    var channel = new Placeholder();
    assertThat(channel.localAddress()).isEqualTo(ANY_PORT);
    assertThat(channel.config().setAutoRead(false).isAutoRead()).isFalse();
    assertThatThrownBy(() -> group.register(channel).sync())
        .hasMessageContaining("custom transport");
    channel.close();
    assertThat(channel.isOpen()).isFalse();
    assertThat(channel.closes).isOne();
  }

  private static final class Placeholder extends AbstractChannel {
    private final ChannelConfig config = new DefaultChannelConfig(this);
    int closes;

    Placeholder() {
      super(null);
    }

    @Override
    public ChannelConfig config() {
      return config;
    }

    @Override
    protected AbstractUnsafe newUnsafe() {
      return new AbstractUnsafe() {};
    }

    @Override
    protected boolean isCompatible(EventLoop loop) {
      return true;
    }

    @Override
    protected SocketAddress localAddress0() {
      return ANY_PORT;
    }

    @Override
    protected SocketAddress remoteAddress0() {
      return null;
    }

    @Override
    protected void doClose() {
      closes++;
    }

    @Override
    protected void doBind(SocketAddress local) {}

    @Override
    protected void doDisconnect() {}

    @Override
    protected void doBeginRead() {}

    @Override
    protected void doWrite(ChannelOutboundBuffer writes) {}
  }
}

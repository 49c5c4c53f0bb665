package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.local.LocalAddress;
import io.eddy.channel.local.LocalChannel;
import io.eddy.channel.local.LocalServerChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DefaultEventLoopTest {
  private final DefaultEventLoop loop = new DefaultEventLoop();

  @AfterEach
  void shutDown() {
    loop.shutdownGracefully().syncUninterruptibly();
  }

  @Test
  void describesTheThreadThatRunsItsTasks() throws Exception {
    long described = loop.threadProperties().id();
    assertThat(loop.submit(() -> Thread.currentThread().threadId()).get()).isEqualTo(described);
  }

  @Test
  void servesLocalChannels() throws Exception {
    var recorder = new Recorder();
    Channel listener =
        new ServerBootstrap()
            .group(loop)
            .channel(LocalServerChannel.class)
            .childHandler(child -> child.pipeline().addLast(recorder))
            .bind(LocalAddress.ANY)
            .sync()
            .channel();
    Channel client =
        new Bootstrap()
            .group(loop)
            .channel(LocalChannel.class)
            .handler(new Recorder())
            .connect(listener.localAddress())
            .sync()
            .channel();
    client.writeAndFlush(TestStream.buffer(0, 100)).addListener(ChannelFutureListener.CLOSE);
    Await.until("the server sees the end", recorder::isFinished);
    listener.close().sync();
    assertThat(recorder.received()).isEqualTo(100);
  }
}

package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.testkit.Await;
import io.eddy.util.concurrent.DefaultEventExecutorGroup;
import io.eddy.util.concurrent.EventExecutorGroup;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What handlers are told as the pipeline changes, and in what order. */
class PipelineOrderTest {
  private final List<String> calls = new CopyOnWriteArrayList<>();

  private class Noting extends ChannelDuplexHandler {
    private final String name;

    Noting(String name) {
      this.name = name;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
      calls.add("+" + name);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
      calls.add("-" + name);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      calls.add(name + " caught");
    }
  }

  private final class Refusing extends Noting {
    Refusing(String name) {
      super(name);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
      throw new IllegalStateException("refused");
    }

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {
      calls.add("registered although refused");
    }
  }

  @Test
  void changesBeforeRegistrationAreToldInTheirOrder() {
    var channel = new EmbeddedChannel(false, false);
    channel.pipeline().addLast("a", new Noting("a")).addFirst("b", new Noting("b")).remove("a");
    channel.pipeline().replace("b", "c", new Noting("c"));
    assertThat(channel.pipeline().names()).contains("c").doesNotContain("a", "b");
    assertThat(calls).isEmpty();
    channel.register();
    assertThat(calls).containsExactly("+a", "+b", "-a", "+c", "-b");
  }

  @Test
  void removalIsLastFirstAcrossExecutors() {
    try (EventExecutorGroup pool = new DefaultEventExecutorGroup(1);
        EventLoopGroup loops = new DefaultEventLoopGroup(1)) {
      var channel = new NioSocketChannel();
      channel.pipeline().addLast(new Noting("a")).addLast(pool, new Noting("b"));
      channel.pipeline().addLast(new Noting("c"));
      loops.register(channel).addListener(ChannelFutureListener.CLOSE);
      Await.until("all are removed", () -> calls.size() == 6);
      assertThat(calls).endsWith("-c", "-b", "-a");
    }
  }

  @Test
  void aContextIsRemovedOnlyOnceItsHandlerHasBeenTold() {
    var channel =
        new EmbeddedChannel(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void handlerRemoved(ChannelHandlerContext ctx) {
                calls.add("removed: " + ctx.isRemoved());
              }
            });
    ChannelHandlerContext context = channel.pipeline().firstContext();
    channel.pipeline().removeFirst();
    assertThat(calls).containsExactly("removed: false");
    assertThat(context.isRemoved()).isTrue();
  }

  @Test
  void anOffloadedContextIsRemovedOnlyOnceItsHandlerHasBeenTold() {
    try (EventExecutorGroup pool = new DefaultEventExecutorGroup(1);
        EventLoopGroup loops = new DefaultEventLoopGroup(1)) {
      var channel = new NioSocketChannel();
      channel
          .pipeline()
          .addLast(
              pool,
              new ChannelInboundHandlerAdapter() {
                @Override
                public void handlerRemoved(ChannelHandlerContext ctx) {
                  calls.add("removed: " + ctx.isRemoved());
                }
              });
      ChannelHandlerContext context = channel.pipeline().firstContext();
      loops.register(channel).addListener(ChannelFutureListener.CLOSE);
      Await.until("it is removed", context::isRemoved);
      assertThat(calls).containsExactly("removed: false");
    }
  }

  @Test
  void aContextIsRemovedByTheTimeItsHandlersFailureToLeaveIsReported() {
    ChannelPipeline pipeline = new EmbeddedChannel().pipeline();
    pipeline.addLast(
        new ChannelInboundHandlerAdapter() {
          @Override
          public void handlerRemoved(ChannelHandlerContext ctx) {
            throw new IllegalStateException();
          }
        });
    ChannelHandlerContext leaving = pipeline.lastContext();
    pipeline.addLast(
        new ChannelInboundHandlerAdapter() {
          @Override
          public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
            calls.add("removed: " + leaving.isRemoved());
          }
        });
    pipeline.remove(leaving.handler());
    assertThat(calls).containsExactly("removed: true");
  }

  @Test
  void aDuplicateNameIsReportedBeforeAMissingBase() {
    ChannelPipeline pipeline = new EmbeddedChannel().pipeline().addLast("a", new Noting("a"));
    assertThatThrownBy(() -> pipeline.addAfter("absent", "a", new Noting("b")))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void anOffloadedHandlerGetsNoEventsOnceItsHandlerAddedHasThrown() {
    try (EventExecutorGroup pool = new DefaultEventExecutorGroup(1);
        EventLoopGroup loops = new DefaultEventLoopGroup(1)) {
      var channel = new NioSocketChannel();
      channel.pipeline().addLast(new Noting("a")).addLast(pool, new Refusing("b"));
      loops.register(channel);
      Await.until("it is reported", () -> calls.contains("a caught"));
      channel.close();
      Await.until("all are removed", () -> calls.contains("-a"));
      assertThat(calls).containsExactly("+a", "-b", "a caught", "-a");
    }
  }

  @Test
  void theFlushOfWriteAndFlushReachesAHandlerThatLeftDuringTheWrite() {
    var channel =
        new EmbeddedChannel(
            new ChannelOutboundHandlerAdapter() {
              private Runnable held;

              @Override
              public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                held = () -> ctx.writeAndFlush(message, promise);
                ctx.pipeline().remove(this);
              }

              @Override
              public void flush(ChannelHandlerContext ctx) {
                held.run();
              }
            });
    channel.writeAndFlush("message");
    assertThat(channel.outboundMessages()).containsExactly("message");
  }

  @Test
  void anInitializerThatFiresChannelRegisteredRunsOnceForEachChannel() {
    ChannelInitializer<Channel> initializer =
        new ChannelInitializer<>() {
          @Override
          protected void initChannel(Channel channel) {
            calls.add("init");
            if (calls.size() == 1) new EmbeddedChannel(this).finish();
            channel.pipeline().fireChannelRegistered();
          }
        };
    new EmbeddedChannel(initializer).finish();
    assertThat(calls).containsExactly("init", "init");
  }

  @Test
  void anInitializerWaitsForRegistration() {
    var channel = new EmbeddedChannel();
    channel.deregister();
    channel.runPendingTasks();
    channel.pipeline().addLast(ChannelInitializer.of(_ -> calls.add("init")));
    assertThat(calls).isEmpty();
    channel.register();
    assertThat(calls).containsExactly("init");
  }

  @Test
  void aNullEndsAListOfHandlers() {
    var channel = new EmbeddedChannel(new Noting("a"), null);
    channel.pipeline().addLast(new Noting("b"), null, new Noting("unused"));
    channel.pipeline().addFirst(new Noting("c"), new Noting("d"), null, new Noting("unused"));
    assertThat(channel.isOpen()).isTrue();
    assertThat(calls).containsExactly("+a", "+b", "+d", "+c");
  }
}

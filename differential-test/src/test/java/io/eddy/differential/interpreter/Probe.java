package io.eddy.differential.interpreter;

import io.eddy.differential.Handler;
import io.eddy.differential.Handler.Hook;
import io.eddy.differential.Handler.Kind;
import io.eddy.differential.Handler.Moment;
import io.eddy.differential.Handler.Reaction;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerAdapter;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOutboundHandler;
import io.netty.channel.ChannelPromise;
import io.netty.util.ReferenceCountUtil;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A program's handler. It has every method, and a subclass says which directions it takes. */
@SuppressWarnings("deprecation") // Of exceptionCaught in the adapter.
abstract class Probe extends ChannelHandlerAdapter {
  private final Run run;
  private final Handler plan;
  private final List<Reaction> unused;

  /** The step of the last message, until a read-complete has followed it. */
  private int openBatch = -1;

  private Probe(Run run, Handler plan) {
    this.run = run;
    this.plan = plan;
    unused = new ArrayList<>(plan.reactions());
  }

  static ChannelHandler of(Run run, Handler plan) {
    final class Inbound extends Probe implements ChannelInboundHandler {
      Inbound() {
        super(run, plan);
      }

      @Override
      public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        caught(ctx, cause);
      }
    }
    final class Outbound extends Probe implements ChannelOutboundHandler {
      Outbound() {
        super(run, plan);
      }
    }
    final class Duplex extends Probe implements ChannelInboundHandler, ChannelOutboundHandler {
      Duplex() {
        super(run, plan);
      }

      @Override
      public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        caught(ctx, cause);
      }
    }
    return switch (plan.kind()) {
      case INBOUND -> new Inbound();
      case OUTBOUND -> new Outbound();
      case DUPLEX, DEFERRING -> new Duplex();
      case INITIALIZER -> initializer(new Inbound());
    };
  }

  private static ChannelHandler initializer(Probe probe) {
    return new ChannelInitializer<Channel>() {
      private ChannelHandlerContext context;

      @Override
      public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
        context = ctx;
        super.handlerAdded(ctx);
      }

      @Override
      protected void initChannel(Channel channel) {
        probe.handlerAdded(context);
      }
    };
  }

  private void handle(ChannelHandlerContext ctx, Hook hook, Object argument, Runnable passOn) {
    boolean endsBatch = hook == Hook.READ_COMPLETE && openBatch == run.trace.length();
    if (endsBatch) openBatch = -1;
    if (hook == Hook.MESSAGE && argument instanceof ByteBuf) openBatch = run.trace.length();
    boolean dependsOnDriver = !endsBatch && run.differences.dependsOnDriver(hook);
    run.called(plan, ctx, hook, argument, dependsOnDriver);
    if (dependsOnDriver) {
      passOn.run();
      return;
    }
    run.differences.entering(plan);
    boolean passedOn = false;
    try {
      react(ctx, Moment.BEFORE, hook);
      passedOn = true;
      passOn.run();
      react(ctx, Moment.AFTER, hook);
    } catch (Run.Planted thrown) {
      if (!passedOn) ReferenceCountUtil.release(argument);
      run.differences.threw(plan, hook);
      throw thrown;
    } finally {
      run.differences.leaving(plan);
    }
  }

  private void react(ChannelHandlerContext ctx, Moment moment, Hook hook) {
    List<Reaction> due =
        unused.stream().filter(each -> each.moment() == moment && each.hook() == hook).toList();
    unused.removeAll(due);
    if (!due.isEmpty()) run.differences.reacting();
    for (Reaction reaction : due) run.perform(reaction.action(), ctx);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    handle(ctx, Hook.ADDED, null, () -> {});
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    handle(ctx, Hook.REMOVED, null, () -> {});
  }

  void caught(ChannelHandlerContext ctx, Throwable cause) {
    handle(ctx, Hook.EXCEPTION, cause, () -> ctx.fireExceptionCaught(cause));
  }

  public void channelRegistered(ChannelHandlerContext ctx) {
    handle(ctx, Hook.REGISTERED, null, ctx::fireChannelRegistered);
  }

  public void channelUnregistered(ChannelHandlerContext ctx) {
    handle(ctx, Hook.UNREGISTERED, null, ctx::fireChannelUnregistered);
  }

  public void channelActive(ChannelHandlerContext ctx) {
    handle(ctx, Hook.ACTIVE, null, ctx::fireChannelActive);
  }

  public void channelInactive(ChannelHandlerContext ctx) {
    handle(ctx, Hook.INACTIVE, null, ctx::fireChannelInactive);
  }

  public void channelReadComplete(ChannelHandlerContext ctx) {
    handle(ctx, Hook.READ_COMPLETE, null, ctx::fireChannelReadComplete);
  }

  public void channelWritabilityChanged(ChannelHandlerContext ctx) {
    handle(ctx, Hook.WRITABILITY, null, ctx::fireChannelWritabilityChanged);
  }

  public void channelRead(ChannelHandlerContext ctx, Object message) {
    handle(ctx, Hook.MESSAGE, message, () -> ctx.fireChannelRead(message));
  }

  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    handle(ctx, Hook.EVENT, event, () -> ctx.fireUserEventTriggered(event));
  }

  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remote,
      SocketAddress local,
      ChannelPromise promise) {
    handle(ctx, Hook.CONNECT, null, () -> ctx.connect(remote, local, promise));
  }

  public void read(ChannelHandlerContext ctx) {
    handle(ctx, Hook.READ, null, ctx::read);
  }

  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    Runnable write =
        () -> {
          run.differences.writing(promise);
          ctx.write(message, promise);
        };
    Runnable passOn =
        plan.kind() == Kind.DEFERRING ? () -> ctx.executor().execute(run.asTask(write)) : write;
    handle(ctx, Hook.WRITE, message, passOn);
  }

  public void flush(ChannelHandlerContext ctx) {
    handle(ctx, Hook.FLUSH, null, ctx::flush);
  }

  public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
    handle(ctx, Hook.CLOSE, null, () -> ctx.close(promise));
  }

  public void bind(ChannelHandlerContext ctx, SocketAddress local, ChannelPromise promise) {
    ctx.bind(local, promise);
  }

  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) {
    ctx.disconnect(promise);
  }

  public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) {
    ctx.deregister(promise);
  }
}

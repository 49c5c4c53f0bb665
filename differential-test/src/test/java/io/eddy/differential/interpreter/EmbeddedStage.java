package io.eddy.differential.interpreter;

import static io.eddy.differential.interpreter.Messages.describe;

import io.eddy.differential.Action.Drive;
import io.eddy.differential.Action.Peer;
import io.eddy.differential.Program.Place;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.EventExecutor;
import java.net.SocketAddress;
import java.util.Queue;

/** Runs no task unless the program asks, since when tasks run is part of the behaviour. */
final class EmbeddedStage implements Stage {
  private Run run;
  private EmbeddedChannel channel;
  private int messages;

  @Override
  public Channel open(Run run) {
    this.run = run;
    messages = 0;
    channel = new EmbeddedChannel(false, false);
    return channel;
  }

  @Override
  public ChannelFuture register(Channel unregistered) {
    try {
      channel.register();
      return channel.newSucceededFuture();
    } catch (Exception failure) {
      return channel.newFailedFuture(failure);
    }
  }

  Object drive(Drive drive) {
    return switch (drive) {
      case WRITE_INBOUND -> channel.writeInbound(message(), message());
      case WRITE_ONE_INBOUND -> outcome(channel.writeOneInbound(message()));
      case FLUSH_INBOUND -> channel.flushInbound() == channel;
      case WRITE_OUTBOUND -> channel.writeOutbound(message(), message());
      case WRITE_ONE_OUTBOUND -> outcome(channel.writeOneOutbound(message()));
      case FLUSH_OUTBOUND -> channel.flushOutbound() == channel;
      case RUN_TASKS -> {
        channel.runPendingTasks();
        yield channel.hasPendingTasks();
      }
      case CHECK_EXCEPTION -> {
        channel.checkException();
        yield "nothing";
      }
      case FINISH -> {
        run.differences.askedToClose();
        yield channel.finish();
      }
    };
  }

  private Object message() {
    return Unpooled.wrappedBuffer(Messages.bytes("<m" + messages++ + ">"));
  }

  private static String outcome(ChannelFuture future) {
    return !future.isDone() ? "pending" : future.isSuccess() ? "success" : describe(future.cause());
  }

  @Override
  public void perform(Place place, Runnable actions) {
    actions.run();
  }

  @Override
  public void settle() {
    take("inbound", channel.inboundMessages());
    take("outbound", channel.outboundMessages());
  }

  private void take(String lane, Queue<Object> queue) {
    for (Object message; (message = queue.poll()) != null; ) {
      run.trace.note(lane, describe(message));
      ReferenceCountUtil.release(message);
    }
  }

  @Override
  public void finish() {
    channel.runPendingTasks();
    settle();
  }

  @Override
  public SocketAddress remote() {
    return null;
  }

  @Override
  public EventExecutor worker() {
    throw new AssertionError("An embedded channel has one thread");
  }

  @Override
  public void peer(Peer action) {}

  @Override
  public void close() {}
}

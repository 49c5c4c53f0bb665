package io.eddy.internal.pipeline;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelAdditions;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.util.internal.Essential;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** Calls on a channel what the head of its pipeline would. */
public class ChannelUnsafe implements ChannelAdditions.Unsafe {
  private interface Operation {
    void run() throws Exception;
  }

  private final BaseChannel channel;

  public ChannelUnsafe(Channel channel) {
    if (!(channel instanceof BaseChannel own)) {
      throw new UnsupportedOperationException(
          channel.getClass().getName()
              + " is not one of Eddy's channels, so it must implement unsafe()");
    }
    this.channel = own;
  }

  @Override
  public @Nullable SocketAddress localAddress() {
    return channel.localAddress();
  }

  @Override
  public @Nullable SocketAddress remoteAddress() {
    return channel.remoteAddress();
  }

  @Override
  public ChannelPromise voidPromise() {
    return channel.voidPromise();
  }

  @Override
  public void register(EventLoop loop, ChannelPromise promise) {
    loop.register(channel, promise);
  }

  @Override
  public void bind(SocketAddress local, ChannelPromise promise) {
    onLoop(
        promise,
        () -> {
          if (promise.setUncancellable()) channel.doBind(local, promise);
        });
  }

  @Override
  public void connect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    onLoop(promise, () -> channel.doConnect(remote, local, promise));
  }

  @Override
  public void disconnect(ChannelPromise promise) {
    if (channel.metadata().hasDisconnect()) onLoop(promise, () -> channel.doDisconnect(promise));
    else close(promise);
  }

  @Override
  public void close(ChannelPromise promise) {
    if (channel.closeIfNeverRegistered(promise)) return;
    if (!onLoop(() -> channel.beginClose(promise))) channel.closeWithLoop(promise);
  }

  @Override
  public void closeForcibly() {
    close(channel.newPromise());
  }

  @Override
  public void deregister(ChannelPromise promise) {
    onLoop(promise, () -> channel.beginDeregister(promise));
  }

  @Override
  public void beginRead() {
    onLoop(channel::doRead);
  }

  @Override
  public void write(Object message, ChannelPromise promise) {
    if (!onLoop(() -> channel.doWrite(message, promise))) {
      BaseChannel.refuse(message, promise, channel.loopEnded());
    }
  }

  @Override
  public void flush() {
    onLoop(channel::doFlush);
  }

  private void onLoop(ChannelPromise promise, Operation operation) {
    Essential guarded =
        () -> {
          try {
            operation.run();
          } catch (Throwable failure) {
            promise.tryFailure(failure);
          }
        };
    if (!onLoop(guarded)) promise.tryFailure(channel.loopEnded());
  }

  /** Returns false if the loop has ended. */
  private boolean onLoop(Essential task) {
    if (!channel.inLoop()) return channel.later(() -> onLoop(task));
    task.run();
    return true;
  }
}

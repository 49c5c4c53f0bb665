package io.eddy.channel.local;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.ServerChannel;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.Outbox;
import io.eddy.internal.pipeline.Acceptance;
import java.io.IOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** Listens on a {@link LocalAddress} for {@link LocalChannel}s. Any thread may call it. */
public class LocalServerChannel extends LocalBase<LocalChannel> implements ServerChannel {
  @SuppressWarnings("this-escape")
  public LocalServerChannel() {
    super(null);
  }

  /** Makes the server's end of a connection. It runs on the loop of the client, {@code peer}. */
  protected LocalChannel newLocalChannel(LocalChannel peer) {
    return new LocalChannel(this, peer);
  }

  @Override
  final Object unwrap(LocalChannel child) {
    return child;
  }

  @Override
  protected final Conduit newConduit() {
    return new LocalConduit() {
      @Override
      public Object accept(Object message) {
        throw new UnsupportedOperationException(
            LocalServerChannel.this + " listens, and cannot be written to");
      }

      @Override
      public boolean send(Outbox outbox) {
        return false;
      }

      @Override
      public void discard(Object child) {
        ((Channel) child).close();
      }
    };
  }

  @Override
  protected final void unhandledMessage(Object message) {
    Acceptance.handOver(this, message);
  }

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    if (!isOpen()) throw closedException();
    local = bindings.bind(this, address);
    opened(promise);
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) {
    throw new UnsupportedOperationException(this + " listens, and cannot connect");
  }

  @Override
  public @Nullable LocalAddress remoteAddress() {
    return null;
  }
}

package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.ServerChannel;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.Outbox;
import io.eddy.internal.pipeline.Acceptance;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.AlreadyBoundException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A listening socket. Each connection passes through its pipeline, and then to its bootstrap. */
public abstract class ListenerChannel extends SocketBase implements ServerChannel {
  private static final long BACK_OFF_MILLIS = 250;

  @SuppressWarnings("this-escape")
  ListenerChannel() {
    super(null);
  }

  /** A channel, with this as its parent, for the next accepted socket. */
  protected abstract ConnectionChannel newChild();

  @Override
  protected final Conduit newConduit() {
    return new Accepts();
  }

  private final class Accepts extends SocketConduit {
    @Override
    public void received(Object socket, boolean more) {
      boolean wildcard =
          local instanceof InetSocketAddress inet && inet.getAddress().isAnyLocalAddress();
      ConnectionChannel child;
      try {
        child = newChild();
        child.adopt((Socket) socket, wildcard ? null : local);
      } catch (OutOfMemoryError exhausted) {
        ((Socket) socket).close();
        pipeline().fireExceptionCaught(exhausted);
        return;
      }
      ListenerChannel.this.received(child, more);
    }

    @Override
    public void discard(Object child) {
      ((Channel) child).close();
    }

    /** Usually descriptors have run out. The connection stays in the backlog, so retrying spins. */
    @Override
    public void inputEnded(@Nullable IOException failure) {
      Runnable resume = Flow.of(ListenerChannel.this).pauseReads();
      reactor().schedule(resume, BACK_OFF_MILLIS, MILLISECONDS);
      pipeline().fireExceptionCaught(requireNonNull(failure));
    }

    @Override
    public Object accept(Object message) {
      throw new UnsupportedOperationException(
          ListenerChannel.this + " listens, and cannot be written to");
    }

    @Override
    public boolean send(Outbox outbox) {
      return false;
    }
  }

  @Override
  protected final void unhandledMessage(Object message) {
    Acceptance.handOver(this, message);
  }

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    checkUsable(address);
    if (isActive()) throw new AlreadyBoundException();
    try {
      if (socket().reopenFor(address)) options().install(socket());
      socket().listen(forDriver(address), settings().get(ChannelOption.SO_BACKLOG));
    } catch (IOException failure) {
      promise.tryFailure(naming(address, failure));
      return;
    }
    local = socket().localAddress();
    opened(promise);
    // The JDK's logging reads the time zones from a file on first use, and never recovers if no
    // descriptor is free then. That is just when a listener has something to log.
    reactor().schedule(() -> ZoneId.systemDefault().getRules(), 1, SECONDS);
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) {
    promise.tryFailure(new UnsupportedOperationException(this + " listens, and cannot connect"));
  }

  @Override
  public @Nullable SocketAddress remoteAddress() {
    return null;
  }
}

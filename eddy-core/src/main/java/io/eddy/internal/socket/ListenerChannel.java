package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.ServerChannel;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.Outbox;
import io.eddy.internal.pipeline.Acceptance;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.AlreadyBoundException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A listening socket. Each connection passes through its pipeline, and then to its bootstrap. */
public abstract class ListenerChannel extends SocketBase implements ServerChannel {
  static final long BACK_OFF_MILLIS = 250;

  /** Null unless other loops accept for it too. */
  volatile @Nullable ListenerPerLoop perLoop;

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

  /** The channel for an accepted socket, or null if memory has run out. Any loop may call it. */
  final @Nullable ConnectionChannel childFor(Socket accepted) {
    boolean wildcard =
        local instanceof InetSocketAddress inet && inet.getAddress().isAnyLocalAddress();
    try {
      ConnectionChannel child = newChild();
      child.adopt(accepted, wildcard ? null : local);
      return child;
    } catch (OutOfMemoryError exhausted) {
      accepted.close();
      pipeline().fireExceptionCaught(exhausted);
      return null;
    }
  }

  /** Whether a connection would pass the pipeline at once, and unseen. Any loop may ask. */
  final boolean passesChildrenOn() {
    // A close removes the handlers, so their absence counts only if the channel is active after it.
    return !Acceptance.isWatched(this) && options().isAutoRead() && isActive();
  }

  /** Takes a connection that another loop has accepted, and then runs the action. */
  final void receiveLater(ConnectionChannel child, Runnable afterwards) {
    onLoopOrAfterIt(() -> {
      if (inLoop() && isOpen()) {
        received(child, false);
        readComplete();
      } else {
        child.close();
      }
      afterwards.run();
    });
  }

  private final class Accepts extends SocketConduit {
    @Override
    public void received(Object socket, boolean more) {
      ConnectionChannel child = childFor((Socket) socket);
      if (child != null) ListenerChannel.this.received(child, more);
    }

    @Override
    public void reading(ReadDemand demand) {
      super.reading(demand);
      if (perLoop != null) perLoop.reading(isOpen() ? demand : ReadDemand.NONE);
    }

    @Override
    public void detach() {
      reading(ReadDemand.NONE);
      super.detach();
    }

    /** The channel's own socket goes last, since its release completes the close. */
    @Override
    public boolean close(boolean reset) {
      ListenerPerLoop others = perLoop;
      if (others == null) return super.close(reset);
      reading(ReadDemand.NONE);
      if (link == null) {
        others.closeWithoutWaiting();
        return super.close(reset);
      }
      others.close(ListenerChannel.this::closeSocket);
      return false;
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
      socket().listen(forDriver(address), backlog());
      listenOnOtherLoops();
    } catch (IOException | RuntimeException failure) {
      promise.tryFailure(naming(address, failure));
      if (perLoop != null) beginClose(); // Its own socket listens, and nothing would accept.
      return;
    }
    local = socket().localAddress();
    opened(promise);
    // The JDK's logging reads the time zones from a file on first use, and never recovers if no
    // descriptor is free then. That is just when a listener has something to log.
    reactor().schedule(() -> ZoneId.systemDefault().getRules(), 1, SECONDS);
  }

  final int backlog() {
    return settings().get(ChannelOption.SO_BACKLOG);
  }

  private void listenOnOtherLoops() throws IOException {
    EventLoopGroup group = attr(ListenerPerLoop.GROUP).get();
    if (group == null || !socket().spreadsConnections()) return;
    var others = new ListenerPerLoop(this);
    perLoop = others;
    others.listen(group, requireNonNull(socket().localAddress()));
  }

  @Override
  final void setOnSocket(SocketSetting setting, int value) throws IOException {
    super.setOnSocket(setting, value);
    ListenerPerLoop others = perLoop;
    if (others != null) others.set(setting, value);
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

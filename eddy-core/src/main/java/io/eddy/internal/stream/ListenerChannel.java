package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.ServerChannel;
import io.eddy.internal.driver.Socket;
import io.eddy.util.AttributeKey;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.AlreadyBoundException;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A listening socket. Each connection passes through its pipeline, and then to its bootstrap. */
public abstract class ListenerChannel extends SocketBase implements ServerChannel {
  /** Where a bootstrap leaves what it does with each accepted channel. */
  public static final AttributeKey<Consumer<Channel>> ACCEPTOR =
      AttributeKey.valueOf(ListenerChannel.class, "acceptor");

  private static final long BACK_OFF_MILLIS = 250;

  private final Intake accepts = new Accepts();

  @SuppressWarnings("this-escape")
  ListenerChannel() {
    super(null);
  }

  /** A channel, with this as its parent, for the next accepted socket. */
  protected abstract StreamChannel newChild();

  private final class Accepts extends Intake {
    Accepts() {
      super(ListenerChannel.this);
    }

    @Override
    void deliver(Object socket) {
      boolean wildcard =
          local instanceof InetSocketAddress inet && inet.getAddress().isAnyLocalAddress();
      StreamChannel child;
      try {
        child = newChild();
        child.adopt((Socket) socket, wildcard ? null : local);
      } catch (OutOfMemoryError exhausted) {
        drop(socket);
        pipeline().fireExceptionCaught(exhausted);
        return;
      }
      pipeline().fireChannelRead(child);
    }

    @Override
    void drop(Object socket) {
      ((Socket) socket).close();
    }

    /** Usually descriptors have run out. The connection stays in the backlog, so retrying spins. */
    @Override
    void deliverEnd(@Nullable IOException failure) {
      reactor().schedule(this::restartOnLoop, BACK_OFF_MILLIS, MILLISECONDS);
      pipeline().fireExceptionCaught(requireNonNull(failure));
    }

    private void restartOnLoop() {
      if (inLoop()) restart();
      else later(this::restartOnLoop);
    }
  }

  @Override
  final Intake intake() {
    return accepts;
  }

  @Override
  protected final void unhandledMessage(Object message) {
    Consumer<Channel> acceptor = attr(ACCEPTOR).get();
    if (!(message instanceof Channel child)) super.unhandledMessage(message);
    else if (acceptor == null) child.close();
    else if (child.isOpen()) acceptor.accept(child);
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
    activate();
    promise.trySuccess();
    announceActive();
    accepts.update();
    // The JDK's logging reads the time zones from a file on first use, and never recovers if no
    // descriptor is free then. That is just when a listener has something to log.
    reactor().schedule(() -> ZoneId.systemDefault().getRules(), 1, SECONDS);
  }

  @Override
  protected final void doClose() {
    closeAndAwaitRelease();
  }

  @Override
  final void abort(Throwable cause) {
    beginClose();
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) {
    promise.tryFailure(new UnsupportedOperationException(this + " listens, and cannot connect"));
  }

  @Override
  protected final void doWrite(Object message, ChannelPromise promise) {
    refuse(
        message,
        promise,
        new UnsupportedOperationException(this + " listens, and cannot be written to"));
  }

  @Override
  protected final void doFlush() {}

  @Override
  public @Nullable SocketAddress remoteAddress() {
    return null;
  }
}

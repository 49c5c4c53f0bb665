package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ConnectTimeoutException;
import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.internal.driver.Driver;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.DuplexFlowChannel;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.util.internal.ReadDemand;
import io.eddy.util.internal.Throwables;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.PortUnreachableException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.UnresolvedAddressException;
import org.jspecify.annotations.Nullable;

/** A channel with a socket: how that joins a driver, and leaves it. */
public abstract class SocketBase extends DuplexFlowChannel {
  volatile @Nullable Socket socket;
  volatile @Nullable SocketAddress local;

  /** Null while the socket is on no driver. */
  @Nullable Link link;

  @SuppressWarnings("this-escape")
  SocketBase(@Nullable Channel parent) {
    super(parent);
  }

  abstract Socket.Kind kind();

  @Override
  protected abstract SocketConfig options();

  final Socket socket() {
    return requireNonNull(socket);
  }

  /** Any thread may call it. */
  void setOnSocket(SocketSetting setting, int value) throws IOException {
    socket().set(setting, value);
  }

  /** Stands between the channel's flow control and its driver. */
  abstract class SocketConduit implements Conduit, Listener {
    @Override
    public final void attach(ChannelLoop loop) throws IOException {
      Driver driver = reactor().driver();
      if (socket == null) options().install(driver.open(kind()));
      link = driver.attach(socket(), this);
      attached();
    }

    void attached() {}

    @Override
    public void detach() {
      Link leaving = requireNonNull(link);
      link = null;
      leaving.detach();
    }

    /** Completes only when the driver has let go, so that the port is free by then. */
    @Override
    public boolean close(boolean reset) {
      return !closeSocket();
    }

    @Override
    public void reading(ReadDemand demand) {
      if (link != null) link.reading(demand);
    }

    @Override
    public final void readComplete() {
      SocketBase.this.readComplete();
    }

    @Override
    public void writable() {
      reactor().meter().eventBegins();
      SocketBase.this.writable();
    }

    @Override
    public final void released() {
      SocketBase.this.released();
    }
  }

  /** Returns false if the socket had no link, so that the driver will report nothing. */
  final boolean closeSocket() {
    Link closing = link;
    link = null;
    if (closing != null) closing.close();
    else if (socket != null) socket.close();
    return closing != null;
  }

  /** A socket whose connect has failed cannot be used again. */
  final void replaceSocket() throws IOException {
    closeSocket();
    options().install(reactor().driver().open(kind()));
    conduit().attach(reactor());
  }

  final UnsupportedOperationException unsupported(Object message, String wanted) {
    return new UnsupportedOperationException(
        this
            + " cannot send a "
            + message.getClass().getName()
            + ". Add a handler that encodes it as a "
            + wanted
            + '.');
  }

  /** Throws unless the socket can be bound or connected now. */
  final void checkUsable(SocketAddress address) throws IOException {
    if (!isOpen()) throw closedException();
    if (link == null) throw new IllegalStateException(this + " is not registered");
    if (address instanceof InetSocketAddress inet && inet.isUnresolved())
      throw new UnresolvedAddressException();
  }

  /** The same kind of failure, with the address in its message. */
  static Throwable naming(SocketAddress address, Throwable failure) {
    String message = (failure.getMessage() == null ? "" : failure.getMessage() + ": ") + address;
    Throwable named =
        switch (failure) {
          case ConnectTimeoutException _ -> failure;
          case PortUnreachableException _ -> new PortUnreachableException(message);
          case BindException _ -> new BindException(message);
          case ConnectException _ -> new ConnectException(message);
          case NoRouteToHostException _ -> new NoRouteToHostException(message);
          case SocketException _ -> new SocketException(message);
          default -> failure;
        };
    return named == failure ? failure : named.initCause(failure);
  }

  @Override
  public @Nullable SocketAddress localAddress() {
    return local;
  }

  final void bindSocket(SocketAddress address) {
    try {
      socket().bind(forDriver(address));
    } catch (IOException failure) {
      throw Throwables.sneak(naming(address, failure));
    }
    local = socket().localAddress();
  }

  /** Drivers know only the JDK's types of address. */
  static SocketAddress forDriver(SocketAddress address) {
    return address instanceof DomainSocketAddress domain
        ? UnixDomainSocketAddress.of(domain.path())
        : address;
  }
}

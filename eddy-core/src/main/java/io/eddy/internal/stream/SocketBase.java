package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ConnectTimeoutException;
import io.eddy.channel.EventLoop;
import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.pipeline.Settings;
import io.eddy.util.internal.Essential;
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
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A channel with a socket: how it joins a loop, and leaves it. */
public abstract class SocketBase extends BaseChannel {
  volatile @Nullable Socket socket;
  volatile @Nullable SocketAddress local;

  /** Null while the socket is on no driver. */
  @Nullable Link link;

  private int slot = -1;
  private boolean detaching;
  private boolean awaitingRelease;

  SocketBase(@Nullable Channel parent) {
    super(parent);
  }

  abstract Socket.Kind kind();

  abstract SocketConfig options();

  abstract Intake intake();

  /** Closes without waiting for anything. */
  abstract void abort(Throwable cause);

  final Settings settings() {
    return options().settings();
  }

  final Reactor reactor() {
    return (Reactor) eventLoop();
  }

  final Socket socket() {
    return requireNonNull(socket);
  }

  @Override
  protected final boolean isCompatible(EventLoop candidate) {
    return candidate instanceof Reactor;
  }

  @Override
  protected void doRegister() throws IOException {
    Reactor loop = reactor();
    if (loop.isClosing()) throw new RejectedExecutionException(loop + " is shutting down");
    if (socket == null) options().install(loop.driver().open(kind()));
    link = loop.driver().attach(socket(), intake());
    slot = loop.admit(intake());
    intake().update();
  }

  @Override
  protected void doDeregister() {
    Link leaving = requireNonNull(link);
    link = null;
    detaching = true;
    leaving.detach();
  }

  /** The driver has let go of the socket, after a detach or a close. */
  final void released() {
    if (awaitingRelease && phase() == Phase.CLOSING) {
      leaveLoop();
      closed();
    } else if (detaching && isOpen()) {
      detaching = false;
      leaveLoop();
      deregistered();
    }
  }

  /** Completes the close only when the driver has let go, so that the port is free by then. */
  final void closeAndAwaitRelease() {
    if (awaitingRelease) return;
    awaitingRelease = true;
    intake().discard();
    if (!closeSocket()) released();
  }

  @Override
  protected final void tearDown() {
    Reactor loop = reactor();
    loop.departing(this);
    super.tearDown();
    loop.departing(null);
  }

  final void leaveLoop() {
    if (slot >= 0) reactor().dismiss(slot);
    slot = -1;
  }

  /** Returns false if the socket had no link, so that no {@link #released} is to come. */
  final boolean closeSocket() {
    Link closing = link;
    link = null;
    if (closing != null) closing.close();
    else if (socket != null) socket.close();
    return closing != null;
  }

  @Override
  protected void doAbandon() {
    intake().discard();
    closeSocket();
  }

  @Override
  protected final void doRead() {
    intake().request();
  }

  @Override
  protected final void stopReading() {
    intake().cancelRequest();
  }

  @Override
  protected final long beginHandling(int overhead) {
    return intake().beginHandling(overhead);
  }

  @Override
  protected final void endHandling(long weight) {
    intake().endHandling(weight);
  }

  @Override
  protected final long swapUnchargedInput(long bytes) {
    return intake().swapUnchargedInput(bytes);
  }

  /** Closes because the loop is shutting down or the input has ended. */
  final void windDown() {
    ChannelHandlerContext holder = isOpen() ? behindHeldWrites() : null;
    if (holder == null) beginClose();
    else holder.close();
  }

  final void readComplete() {
    pipeline().fireChannelReadComplete();
    readIfAuto();
  }

  final boolean runLater(Essential task) {
    return later(task);
  }

  final boolean onLoop() {
    return inLoop();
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
    String message = failure.getMessage() + ": " + address;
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

package io.eddy.channel.local;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Backlog;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.MessageOutbox;
import io.eddy.internal.flow.Outbox;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.util.internal.ClosedException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketAddress;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ConnectionPendingException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection within this JVM. A write hands its message, of any type, to the other
 * end, whose handlers then own it. It succeeds once the message is there, read or not; like a
 * socket's buffers, that end holds up to a quarter of the budget unread, or its {@code SO_RCVBUF}.
 * Any thread may call it.
 */
public class LocalChannel extends LocalBase<LocalChannel.Unread> {
  private static final long WINDOW_UNDER_PRESSURE = 64 << 10;

  record Unread(Object message, Charge charge) {
    long size() {
      return Backlog.OVERHEAD + charge.bytes();
    }
  }

  private final AtomicLong unreadBytes = new AtomicLong();

  /** The peer found the window full, and waits to hear of room. */
  private volatile boolean peerWaits;

  private volatile @Nullable LocalChannel peer;
  private volatile @Nullable LocalAddress remote;
  private @Nullable ChannelPromise connecting;

  @SuppressWarnings("this-escape")
  public LocalChannel() {
    super(null);
  }

  /** The server's end of a connection. */
  @SuppressWarnings("this-escape")
  protected LocalChannel(LocalServerChannel parent, LocalChannel peer) {
    super(parent);
    this.peer = peer;
    local = parent.localAddress();
    remote = peer.localAddress();
    accepted();
  }

  // Connecting

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    if (!isOpen()) throw closedException();
    local = bindings.bind(this, address);
    promise.trySuccess();
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) throws IOException {
    if (!isOpen()) throw closedException();
    if (wasOpened()) throw new AlreadyConnectedException();
    if (connecting != null) throw new ConnectionPendingException();
    if (!promise.setUncancellable()) return;
    connecting = promise;
    try {
      if (from != null || local == null)
        local = bindings.bind(this, from != null ? from : LocalAddress.ANY);
      if (!(bindings.boundTo(to) instanceof LocalServerChannel server)) throw refused(to);
      LocalChannel child = server.newLocalChannel(this);
      remote = server.localAddress();
      peer = child;
      if (!server.arrivals.add(child)) throw refused(to);
    } catch (IOException | RuntimeException failure) {
      abort(failure);
    }
  }

  private static ConnectException refused(@Nullable SocketAddress address) {
    return new ConnectException("Connection refused: " + address);
  }

  /** The server's end has a loop, and its handlers, or has closed without. */
  private void answered(boolean accepted) {
    ChannelPromise promise = connecting;
    if (promise == null) return;
    if (accepted) {
      connecting = null;
      opened(promise);
    } else {
      abort(refused(remote));
    }
  }

  @Override
  protected final boolean isConnecting() {
    return connecting != null;
  }

  @Override
  protected final void cancelConnect(Throwable cause) {
    ChannelPromise promise = connecting;
    connecting = null;
    if (promise != null) promise.tryFailure(cause);
  }

  // Passing messages

  /** Runs a step on this channel's loop, unless that has ended. */
  private void tell(Runnable step) {
    later(() -> {
      if (inLoop()) step.run();
      else tell(step);
    });
  }

  private long window() {
    ChannelLoop loop = backlog.loop();
    long usual =
        window > 0 || loop == null ? Math.max(1, window) : loop.account().budget().limit() / 4;
    return backlog.isUnderPressure() ? Math.min(usual, WINDOW_UNDER_PRESSURE) : usual;
  }

  /** For the peer's loop. If there is no room, the peer is told when there is. */
  private boolean hasRoom() {
    if (unreadBytes.get() < window()) return true;
    // This writes the flag and then reads the count, and the reader does the reverse.
    peerWaits = true;
    return unreadBytes.get() < window();
  }

  /** For the peer's loop. Returns false if this end has closed. */
  private boolean offer(Object message) {
    var unread = new Unread(message, Charge.ofInput(backlog, message));
    unreadBytes.addAndGet(unread.size());
    if (arrivals.add(unread)) return true;
    unwrap(unread);
    return false;
  }

  @Override
  final Object unwrap(Unread unread) {
    unread.charge.release();
    if (unreadBytes.addAndGet(-unread.size()) <= window() / 2 && peerWaits) {
      peerWaits = false;
      LocalChannel writer = requireNonNull(peer);
      writer.tell(writer::writable);
    }
    return unread.message;
  }

  @Override
  protected final Conduit newConduit() {
    return new LocalConduit() {
      private boolean answered;

      // In a task, which comes behind the events of the registration.
      @Override
      public void attach(ChannelLoop loop) {
        if (parent() == null || answered) return;
        answered = true;
        LocalChannel client = requireNonNull(peer);
        later(() -> client.tell(() -> client.answered(true)));
      }

      @Override
      public Object accept(Object message) {
        return message;
      }

      @Override
      public boolean send(Outbox outbox) throws IOException {
        var messages = (MessageOutbox) outbox;
        LocalChannel reader = requireNonNull(peer);
        while (messages.sendable() > 0) {
          if (!reader.hasRoom()) return true;
          if (!messages.offerFirst(reader::offer))
            throw new ClosedException(LocalChannel.this, "was closed by its peer");
          reader.backlog.enforceBudget();
        }
        return false;
      }

      @Override
      public boolean close(boolean reset) {
        super.close(reset);
        LocalChannel other = peer;
        if (other == null) return true;
        other.arrivals.end();
        if (parent() != null && !answered) other.tell(() -> other.answered(false));
        return true;
      }
    };
  }

  @Override
  public @Nullable LocalServerChannel parent() {
    return (LocalServerChannel) super.parent();
  }

  @Override
  public @Nullable LocalAddress remoteAddress() {
    return remote;
  }
}

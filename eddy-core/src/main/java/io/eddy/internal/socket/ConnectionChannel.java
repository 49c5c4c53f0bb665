package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.flow.Backlog;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.Outbox;
import io.eddy.util.IllegalReferenceCountException;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ConnectionPendingException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A stream socket: how it connects, and how its bytes reach the driver. */
public abstract class ConnectionChannel extends SocketBase implements DuplexChannel {
  /** Less than this fits the peer's receive buffer, whether or not it reads. */
  private static final int FITS_ANY_PEER = 16 << 10;

  private volatile @Nullable SocketAddress remote;
  private @Nullable Connector connector;
  private boolean peerEnded;
  private boolean outputEnded;

  @SuppressWarnings("this-escape")
  ConnectionChannel(@Nullable Channel parent) {
    super(parent);
  }

  /** Makes this the channel of an accepted socket. */
  final void adopt(Socket accepted, @Nullable SocketAddress knownLocal) {
    socket = accepted;
    local = knownLocal != null ? knownLocal : accepted.localAddress();
    // Asked for now, because handlers want it most when the connection has gone.
    if (!accepted.remembersPeer()) remote = accepted.remoteAddress();
    accepted();
  }

  // Connecting

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    checkUsable(address);
    bindSocket(address);
    promise.trySuccess();
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) throws IOException {
    checkUsable(to);
    if (wasOpened()) throw new AlreadyConnectedException();
    if (connector != null) throw new ConnectionPendingException();
    connector = new Connector(this, to, from, promise.unvoid());
    connector.start();
  }

  final @Nullable ByteQueue queuedBytes() {
    return (ByteQueue) queuedWrites();
  }

  final void connected(SocketAddress to, ChannelPromise promise) {
    connector = null;
    local = socket().localAddress();
    remote = forDriver(to);
    opened(promise);
  }

  final void connectFailed(Throwable cause) {
    abort(cause);
  }

  @Override
  protected final boolean isConnecting() {
    return connector != null;
  }

  @Override
  protected final void cancelConnect(Throwable cause) {
    Connector connecting = connector;
    connector = null;
    if (connecting != null) connecting.cancel(cause);
  }

  @Override
  protected final Conduit newConduit() {
    return new StreamConduit();
  }

  private final class StreamConduit extends SocketConduit {
    private @Nullable ReceiveCopier copier;

    /** The loop's time when bytes last came, or long ago. */
    private long lastArrival = Long.MIN_VALUE / 2;

    @Override
    public Object accept(Object message) {
      if (message instanceof ByteBuf) return message;
      if (!(message instanceof FileRegion region)) throw unsupported(message, "ByteBuf");
      if (region.refCnt() == 0) throw new IllegalReferenceCountException(0);
      if (region.count() > 0) return region;
      region.release();
      return Unpooled.EMPTY_BUFFER;
    }

    @Override
    public Outbox newOutbox(Backlog backlog, byte sizeHint) {
      return new ByteQueue(backlog, sizeHint);
    }

    @Override
    public boolean carriesBytes() {
      return true;
    }

    @Override
    public boolean send(Outbox outbox) throws IOException {
      Link own = requireNonNull(link);
      boolean full = ((ByteQueue) outbox).sendTo(own);
      if (full) own.awaitRoom();
      return full;
    }

    @Override
    public boolean sendInBatch(Outbox outbox) {
      var bytes = (ByteQueue) outbox;
      return !bytes.hasFileInFront() && requireNonNull(link).sendWithNextSubmission(bytes);
    }

    @Override
    public void sent(boolean full, @Nullable IOException failure) {
      reactor().meter().eventBegins();
      if (full && failure == null && link != null) link.awaitRoom();
      ConnectionChannel.this.sent(full, failure);
    }

    @Override
    public void writable() {
      // An eviction has freed what went with the SYN, and is about to fail the connect.
      if (connector == null) super.writable();
      else if (!backlog.isEvicted()) connector.finish();
    }

    @Override
    public boolean isDisconnect(IOException failure, Outbox outbox) {
      return ((ByteQueue) outbox).isSocketsFailure(failure);
    }

    /** Linux says "Broken pipe" instead if the peer's end of input had come. */
    @Override
    public boolean cutsInputShort(IOException sendFailure) {
      return !String.valueOf(sendFailure.getMessage()).startsWith("Broken pipe");
    }

    @Override
    public void endOutput() throws IOException {
      outputEnded = true;
      socket().shutdownOutput();
    }

    @Override
    public void received(Object message, boolean more) {
      lastArrival = reactor().turnTime();
      reactor().meter().read(((ByteBuf) message).readableBytes());
      ConnectionChannel.this.received(message, more);
    }

    @Override
    public void inputEnded(@Nullable IOException failure) {
      peerEnded = true;
      ConnectionChannel.this.inputEnded(failure);
    }

    @Override
    public void reset() {
      peerReset();
    }

    @Override
    public boolean hangUpsAreExpected() {
      return link == null || link.hangUpsAreExpected();
    }

    @Override
    public boolean convertsInput() {
      return !settings().takesDriverBuffers;
    }

    @Override
    public Object nextInput(Queue<Object> arrived) {
      if (!convertsInput()) return arrived.remove();
      if (copier == null) copier = new ReceiveCopier();
      return copier.next(arrived, settings(), config());
    }

    @Override
    public boolean close(boolean reset) {
      try {
        if (reset && socket().supports(SocketSetting.SO_LINGER)) {
          socket().set(SocketSetting.SO_LINGER, 0);
        } else if (!reset && link != null && wasOpened() && !peerEnded) {
          linger(link);
          return true;
        }
      } catch (IOException _) {
        // The connection is broken already, so there is no reply left to protect.
      }
      closeSocket();
      return true;
    }

    private void linger(Link lingering) throws IOException {
      if (!outputEnded) endOutput();
      link = null;
      long limit = settings().nanos(ChannelOption.CLOSE_DRAIN_MILLIS);
      var terms = new Lingerer.Terms(limit, lastArrival, backlog.sent() > FITS_ANY_PEER);
      new Lingerer(reactor(), lingering, socket(), this, terms);
    }
  }

  // The Channel API

  @Override
  public @Nullable SocketAddress remoteAddress() {
    Socket own = socket;
    if (remote == null && own != null && own.remembersPeer()) remote = own.remoteAddress();
    return remote;
  }

  @Override
  public final ChannelFuture shutdownInput(ChannelPromise promise) {
    endInput(promise);
    return promise;
  }

  @Override
  public final ChannelFuture shutdownOutput(ChannelPromise promise) {
    endOutputAfterWrites(promise);
    return promise;
  }

  @Override
  public final boolean isInputShutdown() {
    return isInputEnded();
  }

  @Override
  public final boolean isOutputShutdown() {
    return isOutputEnded();
  }
}

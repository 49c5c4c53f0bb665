package io.eddy.internal.flow;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.pipeline.Config;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A channel whose messages travel in its parent, on the parent's loop, as an HTTP/2 stream's do. A
 * write goes on to the parent at once if little is in flight, and is over when the parent's is.
 */
public abstract class NestedChannel extends FlowChannel {
  private final Channel carrier;
  private final Config config = new Config(this);

  /** The stream beneath has closed. The channel follows once its queues are empty. */
  private boolean streamEnded;

  private boolean endReported;

  /** The sender is at work, and must not be entered again. */
  private boolean sending;

  private boolean wantsInput;

  @SuppressWarnings("this-escape")
  protected NestedChannel(Channel parent) {
    super(parent);
    carrier = parent;
    ByteBufAllocator allocator = parent.alloc();
    if (allocator != config.getAllocator()) config.setAllocator(allocator);
    accepted();
  }

  // What a subclass supplies. The loop calls these.

  /** Returns false, having done nothing, for a message that must wait behind earlier writes. */
  protected abstract boolean writeAtOnce(Object message, ChannelPromise promise);

  /** Throws if the message cannot be written. */
  protected abstract void checkWrite(Object message);

  /** Writes the next bytes of a message to the parent, and takes it over with its last piece. */
  protected abstract void forward(
      Object message, int length, boolean isLast, ChannelPromise promise);

  /** A forwarded write has failed. Returns what the channel's own write is to fail with. */
  protected abstract Throwable forwardFailed(Throwable cause);

  protected abstract void flushParent();

  /** The memory that a received message keeps while it waits. */
  protected abstract long inputBytes(Object message);

  /**
   * Whether what has arrived is worth keeping until it is asked for, once the stream has closed.
   */
  protected abstract boolean isInputComplete();

  /** This message had been waiting, and now goes to the handlers or is dropped. */
  protected abstract void inputTaken(Object message);

  /** The handlers have had every message so far, and want more. */
  protected abstract void inputWanted();

  /** The channel has sent what it could, and closed. */
  protected abstract void endStream();

  // What a subclass reports

  /** Takes a message over. Follow a run of them with {@link #readComplete}. */
  protected final void receive(Object message) {
    if (inbox.isBatchFull()) readComplete();
    received(message, false);
  }

  /** Whether a message that arrives now will probably be delivered without waiting. */
  protected final boolean wantsInput() {
    return wantsInput;
  }

  /** Delivers waiting input unless auto-read is off, so that an event can follow it in order. */
  protected final void catchUp() {
    inbox.deliverIfAutoRead();
  }

  /** The stream has closed. Further writes fail, and what has arrived can still be read. */
  protected final void streamEnded() {
    if (streamEnded) return;
    streamEnded = true;
    backlog.shut();
    forwardAll();
    if (sender.isEmpty()) allSent();
  }

  /** Forwards every queued write, because the stream or the parent is about to close. */
  protected final void forwardAll() {
    forwardQueued(true);
  }

  /**
   * Call this now and then after forwarding. It starts the watch for a stall, so that writes which
   * end soon need no timer.
   */
  protected final void checkProgress() {
    if (sender.isEmpty()) return;
    sent(true, null);
    if (streamEnded) allSent();
  }

  @Override
  final void allSent() {
    if (!streamEnded || endReported) return;
    endReported = true;
    if (inbox.isHolding()) {
      if (!isInputComplete()) peerReset();
      inputEnded(null);
    } else {
      readComplete();
      beginClose();
    }
  }

  // Writing

  @Override
  protected final void doWrite(Object message, ChannelPromise promise) {
    if (!backlog.isShut() && writeAtOnce(message, promise)) return;
    super.doWrite(message, promise);
    forwardQueued(false);
  }

  /** What a stream writes is the parent's own reply, and never a reason to pause the stream. */
  private boolean forwardQueued(boolean withoutLimit) {
    if (sender.isEmpty()) return false;
    ChannelLoop loop = channelLoop();
    BaseChannel outer = loop.swapReader(carrier instanceof BaseChannel own ? own : null);
    boolean any = ((ForwardingOutbox) sender.outbox()).forward(withoutLimit);
    loop.swapReader(outer);
    return any;
  }

  @Override
  protected final void doFlush() {
    ChannelLoop loop = channelLoop();
    BaseChannel outer = loop.swapReader(carrier instanceof BaseChannel own ? own : null);
    flushParent();
    loop.swapReader(outer);
  }

  @Override
  protected final void completeFlushes() {
    if (carrier instanceof FlowChannel own) own.completeFlushes();
    sender.completeSent();
  }

  /** The parent reports its own failures, and a peer may end a stream whenever it likes. */
  @Override
  protected final boolean needsNoWarning(Throwable cause) {
    return super.needsNoWarning(cause)
        || (cause instanceof IOException && (streamEnded || !carrier.isActive()));
  }

  @Override
  protected final Conduit newConduit() {
    return new ParentConduit();
  }

  private final class ParentConduit implements Conduit, ForwardingOutbox.Target {
    @Override
    public void attach(ChannelLoop loop) {}

    @Override
    public void detach() {
      later(NestedChannel.this::released);
    }

    @Override
    public boolean close(boolean reset) {
      endStream();
      return true;
    }

    @Override
    public Object accept(Object message) {
      checkWrite(message);
      return message;
    }

    @Override
    public Outbox newOutbox(Backlog backlog, byte sizeHint) {
      return new ForwardingOutbox(backlog, this);
    }

    @Override
    public boolean send(Outbox outbox) {
      boolean wasSending = sending;
      sending = true;
      forwardQueued(false);
      doFlush();
      sending = wasSending;
      return true;
    }

    @Override
    public Channel carrier() {
      return carrier;
    }

    @Override
    public void forward(Object message, int length, boolean isLast, ChannelPromise promise) {
      NestedChannel.this.forward(message, length, isLast, promise);
    }

    @Override
    public Throwable failed(Throwable cause) {
      Throwable reported = forwardFailed(cause);
      // As on a socket, a write's listeners find the channel inactive, and so know that the peer
      // left.
      if (streamEnded && !inbox.isHolding()) allSent();
      return reported;
    }

    @Override
    public void piecesSent() {
      if (forwardQueued(false)) doFlush();
      if (sending) sender.defer();
      else sender.sentSome();
    }

    @Override
    public void reading(ReadDemand demand) {
      wantsInput = demand.wantsData();
      if (wantsInput) inputWanted();
    }

    @Override
    public long inputBytes(Object message) {
      return NestedChannel.this.inputBytes(message);
    }

    @Override
    public Object nextInput(Queue<Object> arrived) {
      Object message = arrived.remove();
      inputTaken(message);
      if (streamEnded) inbox.drain(); // One read then takes the rest, and the channel closes.
      return message;
    }

    @Override
    public void discard(Object input) {
      ReferenceCountUtil.safeRelease(input);
    }
  }

  // The rest of a channel

  /**
   * The stream's first read is not cancelled. Reactor Netty's client turns auto-read off, and
   * relies on that read to get a response while it is still sending.
   */
  @Override
  protected final void stopReading() {
    if (inbox.awaitsFirstMessage()) inbox.request();
    else super.stopReading();
  }

  @Override
  protected final boolean isCompatible(EventLoop candidate) {
    return candidate == carrier.eventLoop();
  }

  @Override
  protected final void doBind(SocketAddress local, ChannelPromise promise) {
    promise.tryFailure(new UnsupportedOperationException("A stream has its parent's address"));
  }

  @Override
  protected final void doConnect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    promise.tryFailure(new UnsupportedOperationException("A stream has its parent's peer"));
  }

  @Override
  protected final Config options() {
    return config;
  }

  @Override
  public final ChannelConfig config() {
    return config;
  }

  @Override
  public final Channel parent() {
    return carrier;
  }

  @Override
  public final @Nullable SocketAddress localAddress() {
    return carrier.localAddress();
  }

  @Override
  public final @Nullable SocketAddress remoteAddress() {
    return carrier.remoteAddress();
  }
}

package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Link;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A UDP channel's output. Datagrams flushed in one batch go to the driver together. */
final class PacketOutbox implements Runnable {
  private static final int BATCH = 64;

  private static final class Write {
    final ChannelPromise promise;
    final long weight;

    /** Null once it has been sent or dropped. */
    @Nullable DatagramPacket packet;

    @Nullable Throwable failure;

    Write(DatagramPacket packet, ChannelPromise promise, long weight) {
      this.packet = packet;
      this.promise = promise;
      this.weight = weight;
    }
  }

  private final UdpChannel channel;
  private final ArrayDeque<Write> unsent = new ArrayDeque<>();

  /** Writes that are over, and whose writers have yet to be told. */
  private final ArrayDeque<Write> ended = new ArrayDeque<>();

  private int flushed;
  private long pending;
  private boolean blocked;
  private boolean settling;
  private @Nullable Reactor deferredOn;

  PacketOutbox(UdpChannel channel) {
    this.channel = channel;
  }

  boolean isEmpty() {
    return unsent.isEmpty() && ended.isEmpty();
  }

  long unsharedCharge() {
    return unsent.stream().mapToLong(write -> write.weight).sum();
  }

  void write(DatagramPacket packet, ChannelPromise promise) {
    ByteBuf content = packet.content();
    long weight = Backlog.weigh(content.readableBytes(), content.capacity());
    unsent.add(new Write(packet, promise, weight));
    pending += content.readableBytes() + Backlog.OVERHEAD;
    channel.backlog.queued(weight, weight);
    channel.backlog.charge(weight);
    if (pending > channel.settings().waterMark.high() && flushed > 0 && !blocked) {
      push();
      defer();
    }
    channel.backlog.checkUnwritable(pendingBytes());
    channel.backlog.budget().enforce();
  }

  private long pendingBytes() {
    return pending + (settling ? (long) ended.size() * Backlog.OVERHEAD : 0);
  }

  void flush() {
    flushed = unsent.size();
    if (flushed == 0 || blocked) return;
    if (flushed < BATCH && (settling || channel.reactor().isJoiningFlushes())) defer();
    else sendNow();
  }

  void flushNow() {
    flushed = unsent.size();
    sendNow();
  }

  void defer() {
    if (deferredOn == channel.reactor()) return;
    deferredOn = channel.reactor();
    deferredOn.deferFlush(this);
  }

  @Override
  public void run() {
    if (!channel.onLoop()) return;
    deferredOn = null;
    sendNow();
  }

  void sendNow() {
    push();
    if (settling) {
      defer();
      return;
    }
    settling = true;
    tellEnded();
    channel.backlog.checkWritable(pendingBytes());
    settling = false;
    channel.outboxShrank();
  }

  private void push() {
    blocked = false;
    for (Link link; (link = channel.link) != null && flushed > 0 && !blocked; ) {
      try {
        int sent =
            link.send(
                unsent.stream()
                    .limit(Math.min(flushed, BATCH))
                    .map(write -> requireNonNull(write.packet))
                    .toList());
        for (int i = 0; i < sent; i++) endFirst(null);
        blocked = sent == 0;
        if (blocked) link.awaitRoom();
      } catch (IOException | RuntimeException failure) {
        InetSocketAddress recipient = requireNonNull(unsent.element().packet).recipient();
        endFirst(recipient == null ? failure : SocketBase.naming(recipient, failure));
      }
    }
  }

  private void endFirst(@Nullable Throwable failure) {
    Write write = unsent.remove();
    if (flushed > 0) flushed--;
    DatagramPacket packet = requireNonNull(write.packet);
    pending = unsent.isEmpty() ? 0 : pending - packet.content().readableBytes() - Backlog.OVERHEAD;
    if (failure == null) channel.backlog.sent(packet.content().readableBytes());
    if (packet.refCnt() > 0) ReferenceCountUtil.safeRelease(packet);
    channel.backlog.charge(-write.weight);
    write.packet = null;
    write.failure = failure;
    ended.add(write);
  }

  /** Stops at the writes that had ended when it began, however fast listeners add more. */
  void tellEnded() {
    for (int left = ended.size(); left > 0 && !ended.isEmpty(); left--) {
      Write write = ended.remove();
      channel.backlog.dequeued(write.weight);
      if (write.failure == null) write.promise.trySuccess();
      else write.promise.tryFailure(write.failure);
    }
  }

  /** Frees what is unsent. {@link #tellEnded} reports it. */
  void drop(Throwable cause) {
    while (!unsent.isEmpty()) endFirst(cause);
  }
}

package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.FileRegion;
import io.eddy.internal.driver.Link;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream's output: when flushed bytes go to the kernel, and when their writers are told. */
final class Outbox implements Runnable {
  private static final int SENDS_AT_ONCE = 4;

  private final StreamChannel channel;
  private @Nullable WriteQueue queue;

  /** What earlier queues have sent. */
  private long sentBefore;

  /** How much the last queue copied, which sizes the next one's first block. */
  private short lastCopied;

  /** The kernel is full, and will say when it has room. */
  private boolean blocked;

  /** Listeners are running. Their flushes wait, so that a chain of writes is not a recursion. */
  private boolean settling;

  private @Nullable Reactor deferredOn;
  private @Nullable StallWatch watch;

  Outbox(StreamChannel channel) {
    this.channel = channel;
  }

  boolean isEmpty() {
    return queue == null;
  }

  boolean isBlocked() {
    return blocked;
  }

  long sentBytes() {
    return queue == null ? sentBefore : sentBefore + queue.bytes.sent();
  }

  long unsharedCharge() {
    return queue == null ? 0 : queue.bytes.ownMemory() + (long) queue.count() * Backlog.OVERHEAD;
  }

  private long sendable() {
    return queue == null ? 0 : queue.bytes.sendable();
  }

  /** What counts against the water marks. Writes that are sent, and about to be told so, do not. */
  private long pendingBytes() {
    if (queue == null) return 0;
    long counted = blocked || settling ? queue.count() : queue.count() - queue.flushed();
    return queue.bytes.buffered() + counted * Backlog.OVERHEAD;
  }

  /** Takes a buffer or a file region, behind a copy of the first bytes of {@code head}. */
  void write(byte[] head, int headLength, Object message, ChannelPromise promise) {
    if (queue == null) queue = new WriteQueue(new ByteQueue(channel.backlog, lastCopied));
    WriteQueue writes = queue;
    ByteQueue bytes = writes.bytes;
    long start = bytes.written();
    long footprint = Backlog.FILE_WEIGHT;
    long length = headLength;
    try {
      if (headLength > 0) bytes.append(head, headLength);
      if (message instanceof ByteBuf buffer) {
        footprint = bytes.append(buffer);
        length = bytes.written() - start;
      } else {
        bytes.append((FileRegion) message);
      }
    } catch (Throwable failure) {
      // The peer must never get part of a message followed by the next one.
      if (bytes.written() != start) channel.abort(failure);
      else dropIfEmpty(writes);
      channel.refuseWrite(message, promise, failure);
      return;
    }
    long weight = Backlog.weigh(length, footprint);
    writes.add(promise, weight, Throttle.noteWrite(channel, weight));
    channel.backlog.queued(weight, Math.max(weight, footprint));
    channel.backlog.charge(Backlog.OVERHEAD);
    // Only now, since releasing a region can run code that writes.
    if (bytes.written() == start && !(message instanceof ByteBuf))
      ReferenceCountUtil.safeRelease(message);
    if (writes.flushed() > 0 && !blocked && pendingBytes() > channel.settings().waterMark.high()) {
      push(); // Without telling anyone: a listener's write must not land inside this caller's.
      defer();
    }
    channel.backlog.checkUnwritable(pendingBytes());
    channel.backlog.budget().enforce();
  }

  void flush() {
    if (queue == null) return;
    queue.flush();
    if (blocked) return;
    long gathered = queue.bytes.sendable() + (long) queue.flushed() * Backlog.OVERHEAD;
    if (gathered >= channel.settings().flushJoinBytes) sendNow();
    else if (settling || channel.reactor().isJoiningFlushes()) defer();
    else sendSoon();
  }

  /** Flushes without joining or waiting for a submission. */
  void flushNow() {
    if (queue != null) queue.flush();
    sendNow();
  }

  void flushToClose() {
    flushNow();
    if (blocked) requireNonNull(watch).restart();
  }

  /** Sends what is flushed, and settles, at the end of the batch. */
  void defer() {
    if (deferredOn == channel.reactor()) return;
    deferredOn = channel.reactor();
    deferredOn.deferFlush(this);
  }

  /** The deferred flush. */
  @Override
  public void run() {
    if (!channel.onLoop()) return; // It has moved, and registering flushes it.
    deferredOn = null;
    if (blocked) settle();
    else sendSoon();
  }

  private void sendSoon() {
    Link link = link();
    if (link == null
        || queue == null
        || queue.bytes.sendable() == 0
        || queue.bytes.fileInFront() != null
        || !link.sendWithNextSubmission(queue.bytes)) sendNow();
  }

  void sendNow() {
    push();
    settle();
  }

  private @Nullable Link link() {
    return channel.isConnected() ? channel.link : null;
  }

  private void push() {
    Link link = link();
    if (link == null || sendable() == 0) return;
    ByteQueue bytes = requireNonNull(queue).bytes;
    try {
      boolean full = false;
      for (int i = 0; i < SENDS_AT_ONCE && !full && bytes.sendable() > 0; i++) {
        FileRegion file = bytes.fileInFront();
        full = file == null ? link.send(bytes) : sendFile(link, bytes, file);
      }
      afterSend(link, full);
    } catch (IOException failure) {
      channel.sendFailed(failure);
    }
  }

  private static boolean sendFile(Link link, ByteQueue bytes, FileRegion file) throws IOException {
    long left = bytes.fileLeft();
    long sent;
    try {
      sent = link.send(file, file.count() - left);
    } catch (RuntimeException | Error fromRegion) {
      throw new IOException(file.getClass().getName() + " could not be sent", fromRegion);
    }
    if (sent < 0 || sent > left)
      throw new IOException(
          file.getClass().getName() + " sent " + sent + " bytes with " + left + " left");
    bytes.advanceFile(sent);
    return sent == 0;
  }

  private void afterSend(Link link, boolean full) {
    blocked = full && sendable() > 0;
    if (blocked) {
      link.awaitRoom();
      if (watch == null) watch = new StallWatch(channel);
      watch.start();
    } else if (sendable() > 0) {
      defer();
    }
    if (watch != null) watch.noteProgress();
  }

  /** The driver's submission is over. */
  void sent(boolean full, @Nullable IOException failure) {
    Link link = link();
    if (link == null) return;
    if (failure != null) {
      channel.sendFailed(failure);
    } else {
      afterSend(link, full);
      settle();
    }
  }

  /** Tells the writers whose bytes have gone, and whoever waits for the queue to shrink. */
  void settle() {
    if (settling) {
      defer();
      return;
    }
    settling = true;
    try {
      completeSent();
      channel.backlog.checkWritable(pendingBytes());
    } finally {
      settling = false;
    }
    channel.outboxShrank();
  }

  /** Stops at the writes that were there when it began, however fast listeners add more. */
  void completeSent() {
    WriteQueue writes = queue;
    if (writes == null || !channel.isConnected()) return;
    for (int left = writes.flushed(); left > 0 && writes.isFirstSent(); left--) {
      ChannelPromise promise = removeFirst(writes);
      dropIfEmpty(writes);
      promise.trySuccess();
    }
  }

  private ChannelPromise removeFirst(WriteQueue writes) {
    WriteQueue.Write write = writes.remove();
    channel.backlog.dequeued(write.weight);
    channel.backlog.charge(-Backlog.OVERHEAD);
    if (write.isReply) channel.backlog.replySent(write.weight);
    return write.promise;
  }

  private void dropIfEmpty(WriteQueue writes) {
    if (writes.count() > 0) return;
    sentBefore += writes.bytes.sent();
    lastCopied = (short) writes.bytes.copied();
    queue = null;
  }

  /** The socket has joined a loop, which owes it the flushes made while it had none. */
  void attach() {
    deferredOn = null;
    if (!isEmpty()) defer();
  }

  /** The socket has left its driver, so nothing will report room until it is sent to again. */
  void detach() {
    blocked = false;
    if (watch != null) watch.stop();
  }

  /** Frees the unsent bytes, and runs no user code. {@link #fail} must follow. */
  void dropBytes() {
    if (queue != null) queue.bytes.clear();
    detach();
  }

  /** Ends every write: with success if the kernel has it, and otherwise with this cause. */
  void fail(Throwable cause) {
    dropBytes();
    WriteQueue writes = queue;
    if (writes == null) return;
    List<ChannelPromise> ended = new ArrayList<>(writes.count());
    while (channel.isConnected() && writes.isFirstSent()) ended.add(removeFirst(writes));
    int sent = ended.size();
    while (writes.count() > 0) ended.add(removeFirst(writes));
    dropIfEmpty(writes);
    for (ChannelPromise promise : ended) {
      if (sent-- > 0) promise.trySuccess();
      else promise.tryFailure(cause);
    }
  }
}

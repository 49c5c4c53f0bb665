package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelPromise;
import org.jspecify.annotations.Nullable;

/**
 * The writes whose promises are open, and their bytes. A channel has one only while it has such
 * writes, so an idle one pays nothing, and a busy one stores its references into a young object.
 */
final class WriteQueue {
  /** It is complete once the queue has sent up to {@code end}. */
  static final class Write {
    final ChannelPromise promise;
    final long end;
    final long weight;
    final boolean isReply;
    private @Nullable Write next;

    private Write(ChannelPromise promise, long end, long weight, boolean isReply) {
      this.promise = promise;
      this.end = end;
      this.weight = weight;
      this.isReply = isReply;
    }
  }

  final ByteQueue bytes;
  private @Nullable Write first;
  private @Nullable Write last;
  private int count;
  private int flushed;

  WriteQueue(ByteQueue bytes) {
    this.bytes = bytes;
  }

  int count() {
    return count;
  }

  int flushed() {
    return flushed;
  }

  /** Ends a write with the bytes appended so far. */
  void add(ChannelPromise promise, long weight, boolean isReply) {
    var write = new Write(promise, bytes.written(), weight, isReply);
    if (last == null) first = write;
    else last.next = write;
    last = write;
    count++;
  }

  void flush() {
    bytes.flush();
    flushed = count;
  }

  boolean isFirstSent() {
    return flushed > 0 && requireNonNull(first).end <= bytes.sent();
  }

  Write remove() {
    Write write = requireNonNull(first);
    first = write.next;
    if (first == null) last = null;
    count--;
    if (flushed > 0) flushed--;
    return write;
  }
}

package io.eddy.internal.flow;

import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Predicate;

/** An outbox whose messages stay whole. Positions count messages. */
public final class MessageOutbox extends Outbox {
  private record Entry(Object message, Charge charge) {}

  private final ArrayDeque<Entry> unsent = new ArrayDeque<>(2);
  private long length;
  private long memory;

  public MessageOutbox(Backlog backlog) {
    super(backlog);
  }

  @Override
  protected void append(Object message) {
    unsent.add(charged(message));
    written++;
  }

  private Entry charged(Object message) {
    var charge = new Charge(backlog, message, 0);
    length += charge.length();
    memory += charge.bytes();
    return new Entry(message, charge);
  }

  /** The first flushed messages, which stay in the outbox. */
  public <T> List<T> peek(int most, Class<T> type) {
    return unsent.stream()
        .limit(Math.min(most, sendable()))
        .map(entry -> type.cast(entry.message))
        .toList();
  }

  /** Gives the first flushed message to the caller, and counts it as sent. */
  public Object take() {
    markSent(1);
    return remove();
  }

  /** Offers the first flushed message, and counts it as sent if that is taken. */
  public boolean offerFirst(Predicate<Object> taker) {
    // The taker charges it anew, and another thread must not see it counted twice.
    Object message = remove();
    boolean taken = taker.test(message);
    if (taken) markSent(1);
    else unsent.addFirst(charged(message));
    return taken;
  }

  /** Releases the first flushed message, and has its write fail. */
  public void failFirst(Throwable cause) {
    release(take());
    failLastSent(cause);
  }

  private Object remove() {
    Entry entry = unsent.remove();
    length -= entry.charge.length();
    memory -= entry.charge.bytes();
    entry.charge.release();
    return entry.message;
  }

  private static void release(Object message) {
    if (ReferenceCountUtil.refCnt(message) > 0) ReferenceCountUtil.safeRelease(message);
  }

  @Override
  protected void freeUnsent() {
    while (!unsent.isEmpty()) release(remove());
  }

  @Override
  protected long unsentBytes() {
    return length;
  }

  @Override
  protected long ownMemory() {
    return 0;
  }

  @Override
  protected long pinnedMemory() {
    return memory;
  }
}

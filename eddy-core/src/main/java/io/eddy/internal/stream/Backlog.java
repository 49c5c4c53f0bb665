package io.eddy.internal.stream;

import io.eddy.channel.ChannelEvictedException;
import io.eddy.internal.loop.WriteBudget;
import io.eddy.internal.monitor.Observers;
import io.eddy.monitor.Incident;
import io.eddy.util.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * How much a channel has waiting, on its loop and on the way there, and what follows from that:
 * writability, its share of the budget, eviction. Other threads read it, and add to it.
 */
final class Backlog implements WriteBudget.Debtor {
  /** What a queued message costs beyond its bytes: a promise, a node, a buffer object. */
  static final int OVERHEAD = 96;

  /** A file holds a descriptor instead of memory. This pauses a reader at about 250 of them. */
  static final int FILE_WEIGHT = 4096;

  private static final int MAX_SLACK = 64 << 10;
  private static final VarHandle QUEUED =
      Handles.field(MethodHandles.lookup(), "queued", long.class);
  private static final VarHandle IN_TRANSIT =
      Handles.field(MethodHandles.lookup(), "inTransit", long.class);

  private final WritingChannel channel;

  // The loop writes these without a fence. Other threads use them only as estimates.
  private long queued;
  private long pending;
  private long largest;
  private long everQueued;

  /** What the channel's own reads put in its queue, and is still there. */
  private long replyBytes;

  private volatile long inTransit;
  private volatile long largestInTransit;
  private volatile boolean stalled;
  private volatile boolean freed;

  /** Any thread sets it, before queueing the write that makes the loop look. The loop clears it. */
  private volatile boolean unwritable;

  private boolean announcedUnwritable;

  /** Writes now fail. Once set it stays, so a stream never resumes after a gap. */
  private volatile boolean shut;

  private volatile @Nullable ChannelEvictedException eviction;

  Backlog(WritingChannel channel) {
    this.channel = channel;
  }

  /** A message's share of the memory, counting a little of any larger block that it holds. */
  static long weigh(long length, long footprint) {
    return OVERHEAD + Math.clamp(footprint, length, length + MAX_SLACK);
  }

  WriteBudget budget() {
    return channel.reactor().account().budget();
  }

  /** Charges the budget for memory that the queue takes, or refunds it. */
  void charge(long bytes) {
    channel.reactor().account().charge(bytes);
  }

  /** The kernel has accepted this many. */
  void sent(long bytes) {
    channel.reactor().meter().wrote(bytes);
  }

  void queued(long weight, long size) {
    largest = Math.max(largest, size);
    QUEUED.setRelease(this, queued + weight); // A review that sees the bytes must see their excuse.
    everQueued += weight;
  }

  void dequeued(long weight) {
    QUEUED.setOpaque(this, queued - weight);
    if (queued == 0) largest = 0;
  }

  void checkUnwritable() {
    checkUnwritable(pending);
  }

  void replyQueued(long weight) {
    replyBytes += weight;
  }

  void replySent(long weight) {
    replyBytes -= weight;
  }

  long replyBytes() {
    return replyBytes;
  }

  long everQueued() {
    return everQueued;
  }

  void departed(long weight, long size) {
    if (size > largestInTransit) largestInTransit = size;
    long total = (long) IN_TRANSIT.getAndAdd(this, weight) + weight + pending;
    if (!unwritable && total > channel.settings().waterMark.high()) unwritable = true;
  }

  void arrived(long weight) {
    IN_TRANSIT.getAndAdd(this, -weight);
  }

  void checkUnwritable(long pendingBytes) {
    pending = pendingBytes;
    if (!unwritable && pending + inTransit > channel.settings().waterMark.high()) unwritable = true;
    if (unwritable && !announcedUnwritable) announce(true);
  }

  void checkWritable(long pendingBytes) {
    pending = pendingBytes;
    if (!unwritable) return;
    if (!announcedUnwritable) announce(true);
    if (pending + inTransit < Math.max(1, channel.settings().waterMark.low())) {
      unwritable = false;
      announce(false);
    }
  }

  private void announce(boolean nowUnwritable) {
    announcedUnwritable = nowUnwritable;
    if (!shut) channel.pipeline().fireChannelWritabilityChanged();
  }

  boolean isWritable() {
    return !unwritable && !shut;
  }

  long pendingBytes() {
    return inTransit + pending;
  }

  boolean isShut() {
    return shut;
  }

  void shut() {
    shut = true;
  }

  @Nullable ChannelEvictedException eviction() {
    return eviction;
  }

  void stalled(boolean now) {
    if (stalled == now) return;
    stalled = now;
    if (!now) return;
    if (Observers.areListening())
      Observers.report(
          new Incident.PeerStalled(channel.reactor().name(), channel.toString(), heldBytes()));
    budget().reconsider(largest);
  }

  @Override
  public boolean isStalled() {
    return stalled;
  }

  @Override
  public long heldBytes() {
    return inTransit + (freed ? 0 : (long) QUEUED.getAcquire(this));
  }

  @Override
  public long largestMessageBytes() {
    // A block is at most twice the size of the message that it was made for.
    return Math.max(largest, Math.min(largestInTransit, 2 * inTransit));
  }

  @Override
  public boolean isEvicted() {
    return eviction != null;
  }

  @Override
  public void evict(String reason) {
    var incident =
        new Incident.Evicted(
            channel.reactor().name(),
            channel.toString(),
            stalled ? Incident.Evicted.Cause.STALLED_PEER : Incident.Evicted.Cause.SLOW_PEER,
            heldBytes());
    eviction = new ChannelEvictedException(channel + " was evicted: " + reason + '.');
    shut = true;

    // The memory goes now, since the caller may be a handler that writes without end. Its
    // listeners wait for a task, since that handler may be half-way through a message.
    if (channel.onLoop()) freeEvicted();
    channel.runLater(() -> channel.evicted(incident));
  }

  /** Frees an evicted channel's bytes. From now on the budget no longer expects them back. */
  void freeEvicted() {
    channel.dropBytes();
    freed = true;
  }
}

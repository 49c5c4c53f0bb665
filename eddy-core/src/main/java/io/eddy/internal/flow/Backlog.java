package io.eddy.internal.flow;

import io.eddy.channel.ChannelEvictedException;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.pipeline.Settings;
import io.eddy.util.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * How much memory one channel holds and where, and whether that leaves it writable. Only the loop
 * updates the outbox's byte counts. Any thread may read every count, and add to that of a {@link
 * Place}.
 */
@SuppressWarnings("EnumOrdinal") // Places index an array of atomic counts.
public class Backlog implements Budget.Holder {
  /** What a queued message costs beyond its bytes: a promise, a node, a buffer object. */
  public static final int OVERHEAD = 96;

  /** A file holds a descriptor instead of memory. */
  public static final int FILE_WEIGHT = 4096;

  /** Where memory waits, other than in the outbox. */
  enum Place {
    /** Writes on their way from another thread. They count against the water marks. */
    TRANSIT,
    /** The memory that writes in transit keep alive beyond their readable bytes. */
    TRANSIT_EXTRA,
    /** A long write that has left {@link #TRANSIT} and is not yet counted in the outbox. */
    ARRIVING,
    /**
     * Writes that wait for a handler's executor or for a handshake. They count against the water
     * marks too..
     */
    HANDLER,
    /** Other memory that handlers hold for writes. It must not make the channel unwritable. */
    HANDLER_EXTRA,
    /** Input that waits for a handler on another executor. */
    EXECUTOR,
    /** Input that waits to be asked for, or for the rest of its message. */
    INPUT
  }

  /** A reader that is paused for this backlog. */
  interface Waiter {
    boolean mustWait();

    void resume();
  }

  private static final int STALLS_TO_SEEM_DEAD = 10;
  private static final int PLACES = Place.values().length;
  private static final VarHandle QUEUED =
      Handles.field(MethodHandles.lookup(), "queued", long.class);
  private static final VarHandle ELSEWHERE =
      Handles.field(MethodHandles.lookup(), "elsewhere", AtomicLongArray.class);

  /** Null until the channel has a loop with a budget. Nothing is charged until then. */
  volatile @Nullable ChannelLoop loop;

  /**
   * A byte count for each {@link Place}, and a last slot for {@link #giveUpWaiting}. It is
   * allocated on first use, since most channels never need it.
   */
  private volatile @Nullable AtomicLongArray elsewhere;

  // The loop writes these without a fence. Other threads use them only as estimates.
  @SuppressWarnings("UnusedVariable") // used through QUEUED
  private long queued;

  private long pending;
  private long sent;

  /** When the queue was last empty, and the bytes written since then in reply to its own input. */
  long growingSince;

  long replies;

  /** How many stall periods have passed without progress. */
  private volatile byte stalls;

  /**
   * Any thread sets it, before it queues a write, so the loop is sure to notice. The loop clears
   * it.
   */
  private volatile boolean unwritable;

  private boolean announcedUnwritable;

  /** Writes now fail. Once set it stays, so a stream never resumes after a gap. */
  private volatile boolean shut;

  private volatile @Nullable ChannelEvictedException eviction;

  public Backlog() {}

  // A channel overrides these.

  Settings settings() {
    return Settings.DEFAULT;
  }

  void writabilityChanged() {}

  /** Memory outside the outbox has been freed, which may end a pause or unwritability. */
  void shrank() {}

  /** Any thread may call it. The waiter is resumed on this channel's loop. */
  void addWaiter(Waiter waiter) {
    waiter.resume();
  }

  @Override
  public boolean isInBackground() {
    return false;
  }

  @Override
  public void evict(String reason) {}

  public final @Nullable ChannelLoop loop() {
    return loop;
  }

  final @Nullable Budget budget() {
    ChannelLoop own = loop;
    return own == null ? null : own.account().budget();
  }

  // Byte counts

  final void queueHolds(long bytes) {
    QUEUED.setRelease(this, bytes);
  }

  final long queuedBytes() {
    return (long) QUEUED.getAcquire(this);
  }

  final void add(Place place, long bytes) {
    elsewhere().addAndGet(place.ordinal(), bytes);
  }

  private AtomicLongArray elsewhere() {
    AtomicLongArray known = elsewhere;
    if (known != null) return known;
    ELSEWHERE.compareAndSet(this, null, new AtomicLongArray(PLACES + 1));
    return elsewhere();
  }

  final long in(Place place) {
    AtomicLongArray known = elsewhere;
    return known == null ? 0 : known.get(place.ordinal());
  }

  /** The writes that have got past the handlers' queues, or have yet to come to them. */
  final long outsideHandlers() {
    return queuedBytes() + in(Place.TRANSIT) + in(Place.TRANSIT_EXTRA);
  }

  final long inHandlers() {
    return in(Place.HANDLER) + in(Place.HANDLER_EXTRA);
  }

  final long outputBytes() {
    return outsideHandlers() + inHandlers();
  }

  @Override
  public final long heldBytes() {
    return outputBytes() + in(Place.EXECUTOR) + in(Place.INPUT);
  }

  /** Notes a write that is about to join the outbox or a handler's queue. */
  final void beforeWrite(long now) {
    if (queuedBytes() != 0 || inHandlers() != 0) return;
    growingSince = now;
    replies = 0;
  }

  public final boolean isUnderPressure() {
    Budget budget = budget();
    return budget != null && budget.isUnderPressure();
  }

  final boolean isOverShare(long bytes, boolean isPaused) {
    Budget budget = budget();
    return budget != null && budget.isOverShare(this, bytes, isPaused ? budget.roomToResume() : 0);
  }

  final boolean isOutweighedByDeadPeers() {
    Budget budget = budget();
    return budget != null && budget.stalled.outweigh(this);
  }

  public final void enforceBudget() {
    Budget budget = budget();
    if (budget != null) budget.enforce();
  }

  // Progress

  /** The conduit has taken this many more bytes, or messages. */
  final void progressed(long count) {
    if (count == 0) return;
    sent += count;
    if (seemsDead() && loop != null) loop.account().budget().stalled.forget(this);
    if (stalls != 0) stalls = 0;
    if (shut && loop != null) loop.closingProgressed();
  }

  public final long sent() {
    VarHandle.acquireFence();
    return sent;
  }

  final void stall() {
    stalls = (byte) Math.min(stalls + 1, STALLS_TO_SEEM_DEAD);
  }

  @Override
  public final boolean isStalled() {
    return stalls > 0;
  }

  @Override
  public final boolean seemsDead() {
    return stalls == STALLS_TO_SEEM_DEAD;
  }

  /** A writer waited and saw no progress, so no writer waits again until more has been sent. */
  final void giveUpWaiting() {
    elsewhere().set(PLACES, sent() + 1);
  }

  final boolean isWorthWaitingFor() {
    return !shut && elsewhere().get(PLACES) != sent() + 1;
  }

  // Writability

  private long pendingBytes() {
    return elsewhere == null ? pending : pending + in(Place.TRANSIT) + in(Place.HANDLER);
  }

  /** Any thread may call it. The loop fires the writability event at its next check. */
  final void noteIfUnwritable() {
    if (!unwritable && pendingBytes() > settings().waterMark.high()) unwritable = true;
  }

  /** Takes the outbox's bytes that count against the water marks. */
  public final void checkUnwritable(long inOutbox) {
    pending = inOutbox;
    checkUnwritable();
  }

  final void checkUnwritable() {
    noteIfUnwritable();
    if (unwritable && !announcedUnwritable) announce(true);
  }

  public final void checkWritable(long inOutbox) {
    pending = inOutbox;
    checkWritable();
  }

  final void checkWritable() {
    if (!unwritable) return;
    if (!announcedUnwritable) announce(true);
    if (unwritable && pendingBytes() < Math.max(1, settings().waterMark.low())) {
      unwritable = false;
      announce(false);
    }
  }

  private void announce(boolean nowUnwritable) {
    announcedUnwritable = nowUnwritable;
    if (!shut) writabilityChanged();
  }

  final boolean isWritable() {
    return !unwritable && !shut;
  }

  final long bytesBeforeUnwritable() {
    return isWritable() ? Math.max(0, settings().waterMark.high() + 1L - pendingBytes()) : 0;
  }

  final long bytesBeforeWritable() {
    if (shut) return Long.MAX_VALUE;
    return isWritable() ? 0 : Math.max(0, pendingBytes() + 1 - settings().waterMark.low());
  }

  // The end of writing

  public final boolean isShut() {
    return shut;
  }

  public final void shut() {
    if (!shut) shut = true;
  }

  /** Returns false if it had been evicted already. */
  final synchronized boolean markEvicted(ChannelEvictedException cause) {
    if (eviction != null) return false;
    eviction = cause;
    shut = true;
    return true;
  }

  final @Nullable ChannelEvictedException eviction() {
    return eviction;
  }

  @Override
  public final boolean isEvicted() {
    return eviction != null;
  }
}

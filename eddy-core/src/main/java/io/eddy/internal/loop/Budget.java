package io.eddy.internal.loop;

import io.eddy.internal.memory.MemoryLimits;
import io.eddy.internal.memory.PinnedMemory;
import io.eddy.internal.memory.Pins;
import io.eddy.util.internal.Checks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The memory that Eddy may keep alive for channels. Under three quarters of it nothing happens.
 * Above that a channel's {@link #fairShare} shrinks as the total grows, and past the limit channels
 * are evicted. Any thread may call it.
 */
public final class Budget {
  public static final Budget PROCESS = new Budget(Long.getLong("io.eddy.writeBudget", 0));

  /** A writer that obeys the default water marks stays under this, and so is never slowed. */
  private static final long MIN_SHARE = 96 << 10;

  /** A stalled channel is evicted before a healthy one that holds up to this many times as much. */
  private static final int STALLED_WEIGHT = 8;

  /**
   * A holder's count leaves out spare capacity and some overhead, but is too low by at most this
   * factor.
   */
  public static final int MOST_UNDERSTATED = 3;

  /** What a channel holds, as any thread may see it. */
  public interface Holder {
    long heldBytes();

    boolean isStalled();

    /** It has been stalled for longer than a live peer usually pauses. */
    boolean seemsDead();

    /** Its channel is closed, and it is sending in the background. */
    boolean isInBackground();

    boolean isEvicted();

    /** Refuses further writes at once, and frees its memory as soon as its loop can. */
    void evict(String reason);
  }

  /** A message of over half the budget. The largest one does not count while it is held. */
  public final class LargeMessage {
    private final Holder holder;
    private final PinnedMemory memory;
    private final boolean inTransit;
    private volatile long unfreed; // Changed under the budget's lock.

    private LargeMessage(Holder holder, long size, PinnedMemory memory, boolean inTransit) {
      this.holder = holder;
      this.memory = memory;
      this.inTransit = inTransit;
      unfreed = size;
    }

    /** A message in pieces shrinks as it is sent, and must not hide what is queued behind it. */
    public void holdsAtMost(long bytes) {
      if (bytes >= unfreed) return;
      synchronized (Budget.this) {
        unfreed = Math.max(0, bytes);
        if (this == largest) largest = findLargest(_ -> true);
      }
    }

    private long sharedWith(LargeMessage other) {
      if (this == other) return unfreed;
      return Math.min(memory.sharedWith(other.memory), Math.min(unfreed, other.unfreed));
    }

    public void gone() {
      synchronized (Budget.this) {
        largeMessages.remove(this);
        if (this == largest) largest = findLargest(_ -> true);
        if (inTransit) nextSearch = 0; // The last search overlooked it.
      }
    }
  }

  public final StalledHolders stalled = new StalledHolders();
  public final Pins pins = new Pins(this::charge);

  private final AtomicLong used = new AtomicLong();
  private final Set<Reactor> loops = new LinkedHashSet<>(); // guarded by this
  private final List<LargeMessage> largeMessages = new ArrayList<>(); // guarded by this
  private volatile @Nullable LargeMessage largest;

  /** Zero until more than a trivial amount is used, since finding the default is slow. */
  private volatile long limit;

  /**
   * Usage up to this is never under pressure, which can be checked without working out the limit.
   */
  private volatile long safeUsage;

  /**
   * How far past the limit usage must be for the next search for a victim, which visits every
   * channel.
   */
  private volatile long nextSearch;

  /** Zero asks for half the smaller of the heap and direct-memory limits. */
  public Budget(long limit) {
    this.limit = Checks.notNegative(limit, "io.eddy.writeBudget");
    safeUsage = limit > 0 ? limit / 2 : MemoryLimits.TRIVIAL_BYTES / 8;
  }

  public long limit() {
    if (limit == 0) {
      limit = Math.min(MemoryLimits.heap(), MemoryLimits.direct()) / 2;
      safeUsage = limit / 2;
    }
    return limit;
  }

  public long used() {
    return used.get();
  }

  /** How much a loop may charge before it tells the budget. */
  long publishThreshold() {
    return limit == 0 ? 256 << 10 : Math.min(256 << 10, limit / 64);
  }

  /** A refund is negative. */
  public void charge(long bytes) {
    Reactor loop = Reactor.current();
    if (loop != null && loop.account().budget() == this) loop.account().charge(bytes);
    else add(bytes);
  }

  void add(long bytes) {
    if (used.addAndGet(bytes) < limit && nextSearch != 0) nextSearch = 0;
  }

  private long counted() {
    LargeMessage exempt = largest;
    return used.get() - (exempt == null ? 0 : exempt.unfreed);
  }

  // Slowing

  public boolean isUnderPressure() {
    return isUnderPressureWith(0);
  }

  public boolean isUnderPressureWith(long more) {
    return used.get() + more > safeUsage && counted() + more > limit() / 4 * 3;
  }

  /**
   * Whether the source of these bytes in the holder should be slowed, if {@code more} were charged.
   */
  public boolean isOverShare(Holder holder, long bytes, long more) {
    if (!isUnderPressureWith(more)) return false;
    // Only one large message is exempt, so a second must wait for the first.
    LargeMessage exempt = isLarge(more) ? null : largest;
    if (exempt != null && exempt.holder == holder) bytes -= exempt.unfreed;
    return bytes > fairShare(counted() + more);
  }

  /** A paused reader waits for this much more room, so that it does not stop at every message. */
  public long roomToResume() {
    return limit / 64;
  }

  /** Half the budget at three quarters, falling to almost nothing at seven eighths. */
  private long fairShare(long total) {
    return Math.max(MIN_SHARE, 4 * (limit / 8 * 7 - total));
  }

  // Large messages

  public boolean isLarge(long size) {
    return size > safeUsage && size > limit() / 2;
  }

  /** Returns null for an ordinary message. Call it before the message is charged. */
  public @Nullable LargeMessage noteMessage(Holder holder, long size) {
    return noteMessage(holder, size, PinnedMemory.NONE, false);
  }

  /** A message {@code inTransit} is a write on its way to a loop or to a handler's executor. */
  public @Nullable LargeMessage noteMessage(
      Holder holder, long size, PinnedMemory memory, boolean inTransit) {
    if (!isLarge(size)) return null;
    var message = new LargeMessage(holder, size, memory, inTransit);
    synchronized (this) {
      largeMessages.add(message);
      if (largest == null || size > largest.unfreed) largest = message;
    }
    return message;
  }

  private @Nullable LargeMessage findLargest(Predicate<LargeMessage> among) {
    LargeMessage found = null;
    for (LargeMessage message : largeMessages) {
      if (among.test(message) && (found == null || message.unfreed > found.unfreed))
        found = message;
    }
    return found;
  }

  /** Returns the message's size, and records how much of its memory each holder has. */
  private long exempt(@Nullable LargeMessage message, Map<Holder, Long> parts) {
    if (message == null) return 0;
    for (LargeMessage other : largeMessages)
      parts.merge(other.holder, other.sharedWith(message), Math::max);
    return message.unfreed;
  }

  // Evicting

  /** Evicts channels if the budget has run out. Call it after a charge. */
  public void enforce() {
    if (used.get() > safeUsage && counted() > limit() + nextSearch) evictVictims();
  }

  /** Checks again at once, because a channel has stalled or an evicted one has freed its memory. */
  public void reconsider() {
    if (nextSearch != 0) nextSearch = 0;
    enforce();
  }

  synchronized void watch(Reactor loop) {
    loops.add(loop);
  }

  synchronized void forget(Reactor loop) {
    loops.remove(loop);
  }

  private void evictVictims() {
    // Outside the lock, since freeing a message can run the program's code.
    for (Victim victim; (victim = nextVictim()) != null; ) victim.holder.evict(victim.reason);
  }

  private record Victim(Holder holder, String reason) {}

  private synchronized @Nullable Victim nextVictim() {
    Map<Holder, Long> exemptParts = new HashMap<>();
    // A broadcast of heap memory is held twice, from the first channel's copy until it has reached
    // the last. So the largest message in transit is judged when it arrives.
    long exempt =
        exempt(findLargest(message -> !message.inTransit), exemptParts)
            + exempt(findLargest(message -> message.inTransit), exemptParts);
    long total = used.get() - exempt;
    long attributed = 0;
    long unfreed = 0;
    Holder worst = null;
    long worstHeld = 0;
    long worstRank = 0;
    for (Reactor loop : loops) {
      for (Resident resident : loop.residents()) {
        Holder holder = resident.holder();
        if (holder == null) continue;
        long held = holder.heldBytes();
        if (holder.isEvicted()) unfreed += held;
        held = Math.max(0, held - exemptParts.getOrDefault(holder, 0L));
        if (holder.isEvicted()) {
          total -= held; // Its memory is about to be freed.
          held = 0;
        }
        attributed += held;
        long rank = held == 0 ? 0 : rankOf(holder, held);
        if (rank < worstRank || (rank == worstRank && held <= worstHeld)) continue;
        worst = holder;
        worstHeld = held;
        worstRank = rank;
      }
    }
    // Evict nothing for memory that no channel here holds. Below, a channel that is not stalled
    // gets an eighth more, for the reads that were under way when its source was paused.
    total = Math.min(total, MOST_UNDERSTATED * attributed);
    // A blocked loop cannot free its victims, so the others must not fill the whole budget again.
    total += Math.clamp(unfreed - limit / 2, 0, limit / 2);
    boolean isStalled = worstRank > worstHeld;
    if (worst == null || total <= limit + (isStalled ? 0 : limit / 8)) {
      long excess = counted() - limit;
      nextSearch = excess > 0 ? excess + limit / 64 : 0;
      return null;
    }
    return new Victim(
        worst,
        "channels hold "
            + total
            + " bytes, over the budget of "
            + limit
            + ", and this one has "
            + worstHeld
            + (isStalled
                ? " unsent, which its peer is not reading"
                : " unsent or unhandled, which is the most")
            + ". Write only while isWritable(), gather fewer large messages at once, or raise -Dio.eddy.writeBudget");
  }

  /** Closed channels count together, so that many small ones do not outlast an open one. */
  private long rankOf(Holder holder, long held) {
    if (holder.isInBackground()) return STALLED_WEIGHT * Math.max(held, stalled.inBackground());
    return holder.isStalled() ? STALLED_WEIGHT * held : held;
  }
}

package io.eddy.internal.loop;

import io.eddy.internal.memory.MemoryLimits;
import io.eddy.internal.memory.Pins;
import io.eddy.util.internal.Checks;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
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

  /** A stalled channel goes before one that is up to this many times as large. */
  private static final int STALLED_WEIGHT = 8;

  /** The holders' own figures leave out spare room and some overhead, but no more than this. */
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
    private final long size;

    private LargeMessage(Holder holder, long size) {
      this.holder = holder;
      this.size = size;
    }

    /** A message that was copied in pieces shrinks as it is sent. */
    private long left() {
      return Math.min(size, holder.heldBytes());
    }

    public long size() {
      return size;
    }

    public void gone() {
      synchronized (Budget.this) {
        largeMessages.remove(this);
        findLargest();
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

  /** Use up to this is known to be no pressure. */
  private volatile long calm;

  /** How far past the limit the next review is due, since each one visits every channel. */
  private volatile long nextReview;

  /** Zero asks for half the smaller of the heap and direct-memory limits. */
  public Budget(long limit) {
    this.limit = Checks.notNegative(limit, "io.eddy.writeBudget");
    calm = limit > 0 ? limit / 2 : MemoryLimits.TRIVIAL_BYTES / 8;
  }

  public long limit() {
    if (limit == 0) {
      limit = Math.min(MemoryLimits.heap(), MemoryLimits.direct()) / 2;
      calm = limit / 2;
    }
    return limit;
  }

  public long used() {
    return used.get();
  }

  /** How much a loop may charge before it tells the budget. */
  long lump() {
    return limit == 0 ? 256 << 10 : Math.min(256 << 10, limit / 64);
  }

  /** A refund is negative. */
  public void charge(long bytes) {
    Reactor loop = Reactor.current();
    if (loop != null && loop.account().budget() == this) loop.account().charge(bytes);
    else add(bytes);
  }

  void add(long bytes) {
    if (used.addAndGet(bytes) < limit && nextReview != 0) nextReview = 0;
  }

  private long counted() {
    LargeMessage exempt = largest;
    return used.get() - (exempt == null ? 0 : exempt.left());
  }

  // Slowing

  public boolean isUnderPressure() {
    return isUnderPressureWith(0);
  }

  public boolean isUnderPressureWith(long more) {
    return used.get() + more > calm && counted() + more > limit() / 4 * 3;
  }

  /** Whether whoever has put these bytes in a holder should be slowed, were more to be charged. */
  public boolean isOverShare(Holder holder, long bytes, long more) {
    return isUnderPressureWith(more)
        && bytes - exemptPart(holder, bytes) > fairShare(counted() + more);
  }

  /** A paused reader waits for this much more room, so that it does not stop at every message. */
  public long roomToResume() {
    return limit / 64;
  }

  /** Half the budget at three quarters, falling to almost nothing at seven eighths. */
  private long fairShare(long total) {
    return Math.max(MIN_SHARE, 4 * (limit / 8 * 7 - total));
  }

  /** Returns null for an ordinary message. Call it before the holder's figure includes this one. */
  public @Nullable LargeMessage noteMessage(Holder holder, long size) {
    if (size <= calm || size <= limit() / 2) return null;
    var message = new LargeMessage(holder, size);
    synchronized (this) {
      largeMessages.add(message);
      if (largest == null || size > largest.left()) largest = message;
    }
    return message;
  }

  private void findLargest() {
    LargeMessage found = null;
    for (LargeMessage message : largeMessages) {
      if (found == null || message.left() > found.left()) found = message;
    }
    largest = found;
  }

  // Evicting

  /** Evicts channels if the budget has run out. Call it after a charge. */
  public void enforce() {
    if (used.get() > calm && counted() > limit() + nextReview) review();
  }

  /** Looks again at once, because a channel has stalled or a victim has gone. */
  public void reconsider() {
    if (nextReview != 0) nextReview = 0;
    enforce();
  }

  synchronized void watch(Reactor loop) {
    loops.add(loop);
  }

  synchronized void forget(Reactor loop) {
    loops.remove(loop);
  }

  private void review() {
    // Outside the lock, since freeing a message can run the program's code.
    for (Victim victim; (victim = nextVictim()) != null; ) victim.holder.evict(victim.reason);
  }

  private record Victim(Holder holder, String reason) {}

  private synchronized @Nullable Victim nextVictim() {
    findLargest();
    long total = used.get();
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
        // An evicted channel's memory is on its way back.
        long uncounted = holder.isEvicted() ? held : exemptPart(holder, held);
        if (holder.isEvicted()) unfreed += held;
        total -= uncounted;
        held -= uncounted;
        attributed += held;
        long rank = held == 0 ? 0 : rankOf(holder, held);
        if (rank < worstRank || (rank == worstRank && held <= worstHeld)) continue;
        worst = holder;
        worstHeld = held;
        worstRank = rank;
      }
    }
    // Nobody is evicted for memory that no channel here holds. A queue that moves gets an eighth
    // more, for the reads that were under way when its source was paused.
    total = Math.min(total, MOST_UNDERSTATED * attributed);
    // A blocked loop cannot free its victims, so the others must not fill the whole budget again.
    total += Math.clamp(unfreed - limit / 2, 0, limit / 2);
    boolean isStalled = worstRank > worstHeld;
    if (worst == null || total <= limit + (isStalled ? 0 : limit / 8)) {
      long excess = counted() - limit;
      nextReview = excess > 0 ? excess + limit / 64 : 0;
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

  private long exemptPart(Holder holder, long held) {
    LargeMessage exempt = largest;
    return exempt != null && exempt.holder == holder ? Math.min(held, exempt.size) : 0;
  }
}

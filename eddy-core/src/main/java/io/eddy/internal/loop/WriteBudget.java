package io.eddy.internal.loop;

import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.MemoryLimits;
import io.eddy.util.internal.Checks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that queued writes may hold, and the choice of whom to evict when it runs out. Any
 * thread may call it.
 */
public final class WriteBudget implements FlatStorage.Payer {
  public static final WriteBudget PROCESS = new WriteBudget(Long.getLong("io.eddy.writeBudget", 0));

  /** A channel's queued writes, as any thread may see them. */
  public interface Debtor {
    long heldBytes();

    long largestMessageBytes();

    boolean isStalled();

    boolean isEvicted();

    /** Refuses further writes at once, and frees the queue as soon as its loop can. */
    void evict(String reason);
  }

  private record Claim(Debtor debtor, boolean stalled, long held, long excused) {
    long counted() {
      return Math.max(0, held - excused);
    }
  }

  private final AtomicLong used = new AtomicLong();
  private final Set<Reactor> loops = new LinkedHashSet<>(); // guarded by this

  /** Zero until more than a trivial amount is used, since finding the default is slow. */
  private volatile long limit;

  /** Use beyond this calls for a review. It is above the limit by what the last one excused. */
  private volatile long alarm;

  /** Zero asks for half the smaller of the heap and direct-memory limits. */
  public WriteBudget(long limit) {
    this.limit = Checks.notNegative(limit, "io.eddy.writeBudget");
    alarm = limit > 0 ? limit : MemoryLimits.TRIVIAL_BYTES / 2;
  }

  public long limit() {
    if (limit == 0) limit = Math.min(MemoryLimits.heap(), MemoryLimits.direct()) / 2;
    return limit;
  }

  public long used() {
    return used.get();
  }

  @Override
  public void charge(long bytes) {
    long now = used.addAndGet(bytes);
    if (alarm > limit && now < limit) alarm = limit;
  }

  public boolean isPastHalf() {
    long now = used.get();
    return (limit > 0 || now > MemoryLimits.TRIVIAL_BYTES / 4) && now > limit() / 2;
  }

  /** Evicts channels if the budget has run out. */
  public void enforce() {
    if (used.get() > alarm) review();
  }

  /** Bytes that the last review may have excused are no longer excused. */
  public void reconsider(long bytes) {
    if (alarm > limit && limit > 0) alarm = Math.max(limit, alarm - bytes);
    enforce();
  }

  synchronized void watch(Reactor loop) {
    loops.add(loop);
  }

  synchronized void forget(Reactor loop) {
    loops.remove(loop);
  }

  private synchronized void review() {
    long ceiling = limit();
    long total = used.get();
    if (total <= ceiling) {
      alarm = ceiling;
      return;
    }
    List<Claim> claims = new ArrayList<>();
    long leaving = 0;
    for (Reactor loop : loops) {
      for (Resident resident : loop.residents()) {
        Debtor debtor = resident.debtor();
        if (debtor == null) continue;
        // Read on both sides of the bytes: a message that is arriving on its loop is briefly in
        // neither count.
        long largest = debtor.largestMessageBytes();
        long held = debtor.heldBytes();
        if (held == 0) continue;
        largest = Math.max(largest, debtor.largestMessageBytes());
        boolean stalled = debtor.isStalled();
        if (debtor.isEvicted()) leaving += held;
        else claims.add(new Claim(debtor, stalled, held, stalled ? 0 : largest));
      }
    }
    long permitted = ceiling + leaving + excused(claims);
    claims.sort(
        Comparator.comparing(Claim::stalled)
            .thenComparingLong(Claim::counted)
            .thenComparingLong(Claim::held));
    boolean over = total > permitted;
    for (Claim claim : claims.reversed()) {
      // Going a little further with stalled channels keeps reviews, which visit every channel,
      // rare.
      if (!over || total <= permitted - (claim.stalled ? ceiling / 16 : 0)) break;
      claim.debtor.evict(
          "queued writes hold "
              + total
              + " bytes, over the budget of "
              + ceiling
              + ", and this channel has "
              + claim.held
              + (claim.stalled
                  ? " that its peer is not reading"
                  : " that its peer reads too slowly")
              + ". Write only while isWritable(), or raise -Dio.eddy.writeBudget");
      permitted += claim.counted() > 0 ? claim.counted() : claim.held;
    }
    // Not the permitted figure: victims on this thread's loop have given their memory back already.
    alarm = Math.max(over ? ceiling : permitted, used.get());
  }

  /**
   * Each progressing channel's largest message is excused. Together they may add half the budget,
   * or the largest alone if that is more; without a cap, memory would have no bound.
   */
  private long excused(List<Claim> claims) {
    LongSummaryStatistics largest = claims.stream().mapToLong(Claim::excused).summaryStatistics();
    return Math.min(largest.getSum(), Math.max(largest.getMax(), limit / 2));
  }
}

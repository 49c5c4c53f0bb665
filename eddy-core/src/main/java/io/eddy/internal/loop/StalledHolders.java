package io.eddy.internal.loop;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a budget would evict first, known without visiting every channel. Any thread may call it.
 */
public final class StalledHolders {
  /** What some holders held when they were last noted. Changed only under the outer lock. */
  private static final class Total {
    private final IdentityHashMap<Budget.Holder, Long> parts = new IdentityHashMap<>();
    volatile long bytes;

    @SuppressWarnings("NonAtomicVolatileUpdate")
    void set(Budget.Holder holder, long held) {
      Long before = held == 0 ? parts.remove(holder) : parts.put(holder, held);
      bytes += held - (before == null ? 0 : before);
    }
  }

  private final Total closed = new Total();
  private final Total closedAndDead = new Total();
  private volatile Budget.@Nullable Holder largestDead;

  StalledHolders() {}

  /** Called now and then for as long as the holder is stalled. */
  public synchronized void note(Budget.Holder holder) {
    long held = holder.heldBytes();
    if (holder.isInBackground()) closed.set(holder, held);
    if (!holder.seemsDead()) return;
    if (holder.isInBackground()) closedAndDead.set(holder, held);
    if (held > largestBesides(holder)) largestDead = holder;
  }

  /** It has finished, or moved, or its peer has come back to life. */
  public synchronized void forget(Budget.Holder holder) {
    closed.set(holder, 0);
    closedAndDead.set(holder, 0);
    if (largestDead == holder) largestDead = null;
  }

  long inBackground() {
    return closed.bytes;
  }

  /** Whether eviction would take memory from dead peers long before it came to this holder. */
  public boolean outweigh(Budget.Holder holder) {
    long held = holder.heldBytes();
    return closedAndDead.bytes > held || largestBesides(holder) > 2 * held;
  }

  private long largestBesides(Budget.Holder holder) {
    Budget.Holder known = largestDead;
    return known == null || known == holder ? 0 : known.heldBytes();
  }
}

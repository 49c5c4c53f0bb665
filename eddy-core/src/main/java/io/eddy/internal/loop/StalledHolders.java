package io.eddy.internal.loop;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a budget would evict first, known without visiting every channel. Any thread may call it.
 */
public final class StalledHolders {
  private final IdentityHashMap<Budget.Holder, Long> closed = new IdentityHashMap<>();
  private volatile long inBackground;
  private volatile Budget.@Nullable Holder largest;

  /** Called now and then for as long as the holder is stalled. */
  public synchronized void note(Budget.Holder holder) {
    long held = holder.heldBytes();
    if (holder.isInBackground()) setClosed(held, closed.put(holder, held));
    if (holder.seemsDead() && held > largestBesides(holder)) largest = holder;
  }

  public synchronized void forget(Budget.Holder holder) {
    setClosed(0, closed.remove(holder));
    if (largest == holder) largest = null;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only under the lock.
  private void setClosed(long now, @Nullable Long before) {
    inBackground += now - (before == null ? 0 : before);
  }

  long inBackground() {
    return inBackground;
  }

  /** Whether eviction would take memory from others long before it came to this holder. */
  public boolean outweigh(Budget.Holder holder) {
    long held = holder.heldBytes();
    return inBackground > held || largestBesides(holder) > 2 * held;
  }

  private long largestBesides(Budget.Holder holder) {
    Budget.Holder known = largest;
    return known == null || known == holder || !known.seemsDead() ? 0 : known.heldBytes();
  }
}

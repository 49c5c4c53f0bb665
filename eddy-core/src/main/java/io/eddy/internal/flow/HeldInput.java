package io.eddy.internal.flow;

import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.loop.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Charges the input that its owner keeps, such as a frame that has not all arrived. One thread at a
 * time may use it, and the owner sets it to zero when it ends.
 */
public final class HeldInput {
  private final Backlog backlog;
  private @Nullable Budget charged;
  private Budget.@Nullable LargeMessage large;
  private long bytes;

  HeldInput(Backlog backlog) {
    this.backlog = backlog;
  }

  /** The channel may be evicted for it, but no handler runs meanwhile. */
  public void set(long held) {
    if (held == bytes) return;
    if (bytes > 0) count(-bytes);
    if (large != null) large.gone();
    bytes = held;
    charged = held == 0 ? null : backlog.budget();
    large = charged == null ? null : charged.noteMessage(backlog, held);
    if (held == 0) return;
    count(held);
    backlog.enforceBudget();
  }

  private void count(long change) {
    backlog.add(Place.INPUT, change);
    if (charged != null) charged.charge(change);
  }
}

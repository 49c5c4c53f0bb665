package io.eddy.internal.loop;

import io.eddy.util.concurrent.EventExecutor;

/**
 * One loop's charges to a budget. They are passed on in batches, so that loops do not update a
 * shared counter for every message. Any thread may call it.
 */
public final class Account {
  public final UnsizedWrites unsized = new UnsizedWrites();

  private final EventExecutor loop;
  private final Budget budget;
  private final long publishThreshold;
  private long unpublished; // The loop owns it.

  Account(EventExecutor loop, Budget budget) {
    this.loop = loop;
    this.budget = budget;
    publishThreshold = budget.publishThreshold();
  }

  public Budget budget() {
    return budget;
  }

  /** A refund is negative. */
  public void charge(long bytes) {
    if (!loop.inEventLoop()) budget.add(bytes);
    else if (Math.abs(unpublished += bytes) >= publishThreshold) publish();
  }

  /** Makes the budget exact for this loop. Only the loop's thread may call it. */
  public void publish() {
    if (unpublished != 0) budget.add(unpublished);
    unpublished = 0;
  }
}

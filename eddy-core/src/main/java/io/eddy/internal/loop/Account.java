package io.eddy.internal.loop;

/** One loop's charges to a budget, passed on in lumps so that loops share nothing per message. */
public final class Account {
  private static final long LUMP = 256 << 10;

  private final WriteBudget budget;
  private long lump = LUMP;
  private long unpublished;

  Account(WriteBudget budget) {
    this.budget = budget;
  }

  public WriteBudget budget() {
    return budget;
  }

  /** A refund is negative. */
  public void charge(long bytes) {
    if (lump == 0) {
      budget.charge(bytes);
    } else if (Math.abs(unpublished += bytes) >= lump) {
      publish();
    }
  }

  /** For any thread. A loop that has an account with this budget uses that. */
  public static void chargeOnAnyThread(WriteBudget budget, long bytes) {
    Reactor loop = Reactor.current();
    if (loop != null && loop.account().budget == budget) loop.account().charge(bytes);
    else budget.charge(bytes);
  }

  /** Makes the budget exact for this loop. */
  public void publish() {
    budget.charge(unpublished);
    unpublished = 0;
  }

  /** From now on any thread may refund what a deregistered channel still holds. */
  void close() {
    lump = 0;
    publish();
  }
}

package io.eddy.internal.loop;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The messages on their way to one loop's encoders whose size is not known. Each is taken to be as
 * large as the last few turned out to be. Any thread may call it.
 */
public final class UnsizedWrites {
  private static final long TOO_MUCH = 4 << 20;
  private static final int SMALLEST_GUESS = 1 << 10;
  private static final int LARGEST_GUESS = 64 << 10;

  private final AtomicLong guessed = new AtomicLong();
  private volatile int guess = 4 << 10;

  UnsizedWrites() {}

  /** Returns what to give to {@link #remove}. */
  public int add() {
    int size = guess;
    guessed.addAndGet(size);
    return size;
  }

  public void remove(int size) {
    guessed.addAndGet(-size);
  }

  /** The limit is reached by 64 messages at the largest guess, or 4,096 at the smallest. */
  public boolean areTooMany() {
    return guessed.get() > TOO_MUCH;
  }

  public void encodedAs(long bytes) {
    int known = guess;
    int next = Math.clamp(Math.max(bytes, known - known / 8), SMALLEST_GUESS, LARGEST_GUESS);
    if (next != known) guess = next;
  }
}

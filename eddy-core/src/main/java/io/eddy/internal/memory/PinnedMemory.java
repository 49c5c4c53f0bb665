package io.eddy.internal.memory;

import java.util.Arrays;
import java.util.List;

/** Identifies the memory of one message, without keeping it alive. */
public final class PinnedMemory {
  public static final PinnedMemory NONE = new PinnedMemory(List.of());

  /** In order. Each has a pin's identity hash in its upper half, and its size in the lower. */
  private final long[] pieces;

  public PinnedMemory(List<Pin> pins) {
    pieces =
        pins.stream()
            .distinct()
            .mapToLong(pin -> (long) System.identityHashCode(pin) << 32 | pin.size())
            .sorted()
            .toArray();
  }

  /** Memory that the message uses several times counts once. */
  public long size() {
    return sharedWith(this);
  }

  public long sharedWith(PinnedMemory other) {
    long shared = 0;
    for (long piece : pieces) {
      if (Arrays.binarySearch(other.pieces, piece) >= 0) shared += (int) piece;
    }
    return shared;
  }
}

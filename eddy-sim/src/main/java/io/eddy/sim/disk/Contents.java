package io.eddy.sim.disk;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** A file's bytes as a program sees them, and how to undo the changes that are not durable. */
final class Contents {
  static final int SECTOR = 512;
  static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  /** Past this the oldest changes become durable, as when a kernel writes back. */
  private static final long MAX_UNFORCED_BYTES = 16 << 20;

  /** A write or, if it has no bytes, a truncation at the position. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing changes the bytes, or compares changes.
  private record Change(int position, byte[] bytes, byte[] replaced, int sizeBefore) {
    long cost() {
      return 100L + bytes.length + replaced.length;
    }
  }

  /** Zero from the size on. */
  private byte[] bytes = {};

  private int size;
  private final ArrayDeque<Change> unforced = new ArrayDeque<>(2);
  private long unforcedBytes;
  private long changes;

  int size() {
    return size;
  }

  /** How many changes there have been, to give to {@link #force}. */
  long changes() {
    return changes;
  }

  /** Returns the count, or -1 at the end of the file. */
  int read(long position, ByteBuffer into) {
    if (!into.hasRemaining()) return 0;
    if (position >= size) return -1;
    int count = (int) Math.min(into.remaining(), size - position);
    into.put(bytes, (int) position, count);
    return count;
  }

  void write(int position, byte[] written) {
    record(new Change(position, written, copy(position, position + written.length), size));
  }

  void truncate(int newSize) {
    record(new Change(newSize, new byte[0], copy(newSize, size), size));
  }

  private byte[] copy(int from, int to) {
    return Arrays.copyOfRange(bytes, Math.min(from, size), Math.min(to, size));
  }

  private void record(Change change) {
    apply(change);
    changes++;
    unforced.add(change);
    unforcedBytes += change.cost();
    while (unforcedBytes > MAX_UNFORCED_BYTES && unforced.size() > 1)
      unforcedBytes -= unforced.remove().cost();
  }

  /** Makes the file's first so many changes durable. */
  void force(long count) {
    while (unforced.size() > changes - count) unforcedBytes -= unforced.remove().cost();
  }

  /** Each outcome is as likely: all is lost, the changes end in a torn one, or sectors are lost. */
  void losePower(RandomGenerator random) {
    if (unforced.isEmpty()) return;
    List<Change> lost = List.copyOf(unforced);
    force(changes);
    lost.reversed().forEach(this::undo);
    int last = random.nextInt(lost.size());
    switch (random.nextInt(3)) {
      case 0 -> {
        lost.subList(0, last).forEach(this::apply);
        applyTorn(lost.get(last), random);
      }
      case 1 -> applySomeSectors(lost.subList(0, last + 1), random);
      default -> {}
    }
  }

  /** A sector is overwritten whole or not at all, but a file may end anywhere. */
  private void applyTorn(Change change, RandomGenerator random) {
    int end = change.position + random.nextInt(change.bytes.length + 1);
    if (end < size) end -= end % SECTOR;
    if (end > change.position) put(change, change.position, end);
  }

  /**
   * The size follows all these changes, but each sector only those before a moment of its own.
   * Where the file has grown without its bytes, some file systems show zeros, and others what was
   * there.
   */
  private void applySomeSectors(List<Change> begun, RandomGenerator random) {
    Map<Integer, Integer> keptBySector = new HashMap<>();
    boolean showsGarbage = random.nextBoolean();
    for (int i = 0; i < begun.size(); i++) {
      Change change = begun.get(i);
      int end = change.position + change.bytes.length;
      resize(change.bytes.length == 0 ? end : Math.max(size, end));
      for (int from = change.position, to; from < end; from = to) {
        to = from + Math.min(end - from, SECTOR - from % SECTOR);
        int kept =
            keptBySector.computeIfAbsent(
                from / SECTOR,
                _ -> random.nextBoolean() ? begun.size() : random.nextInt(begun.size()));
        if (i < kept) put(change, from, to);
        else if (showsGarbage) scramble(Math.max(from, change.sizeBefore), to, random);
      }
    }
  }

  private void scramble(int from, int to, RandomGenerator random) {
    for (int i = from; i < to; i++) bytes[i] = (byte) random.nextInt();
  }

  private void apply(Change change) {
    if (change.bytes.length == 0) resize(change.position);
    else put(change, change.position, change.position + change.bytes.length);
  }

  private void undo(Change change) {
    resize(change.sizeBefore);
    if (change.replaced.length > 0)
      System.arraycopy(change.replaced, 0, bytes, change.position, change.replaced.length);
  }

  private void put(Change change, int from, int to) {
    resize(Math.max(size, to));
    System.arraycopy(change.bytes, from - change.position, bytes, from, to - from);
  }

  private void resize(int newSize) {
    if (newSize < size) Arrays.fill(bytes, newSize, size, (byte) 0);
    if (newSize > bytes.length)
      bytes = Arrays.copyOf(bytes, Math.clamp(bytes.length * 3L / 2, newSize, MAX_SIZE));
    size = newSize;
  }
}

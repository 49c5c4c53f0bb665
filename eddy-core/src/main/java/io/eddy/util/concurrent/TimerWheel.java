package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Timers sorted by the digits of their deadlines, base 64. Adding and removing are O(1), deadlines
 * are exact, and equal ones keep their order. One thread owns it, and supplies the time.
 *
 * <p>A timer's level is the highest digit in which its deadline differs from the cursor, and its
 * slot is that digit. So the lowest occupied slot of the lowest occupied level holds the next
 * timer. When that slot is due the cursor moves into it, and its timers spread over lower levels.
 */
final class TimerWheel {
  private static final int DIGIT_BITS = 6;
  private static final int SLOTS = 1 << DIGIT_BITS;
  private static final int LEVELS = Math.ceilDiv(Long.SIZE, DIGIT_BITS);

  /** The first timer of each slot's circular list. */
  private final @Nullable ScheduledTask<?>[] first = new ScheduledTask<?>[LEVELS * SLOTS];

  /** No timer in the slot is due sooner. Removal leaves it alone, at the price of a spare wake. */
  private final long[] earliest = new long[LEVELS * SLOTS];

  private final long[] occupiedSlots = new long[LEVELS];
  private int occupiedLevels;
  private int size;
  private long cursor;

  int size() {
    return size;
  }

  void add(ScheduledTask<?> timer) {
    size++;
    place(timer);
  }

  private void place(ScheduledTask<?> timer) {
    long key = Math.max(timer.deadline, cursor);
    int slot = slotOf(key);
    ScheduledTask<?> head = first[slot];
    if (head == null) {
      first[slot] = timer.previous = timer.next = timer;
      earliest[slot] = key;
      occupiedSlots[slot / SLOTS] |= 1L << slot;
      occupiedLevels |= 1 << (slot / SLOTS);
    } else {
      timer.next = head;
      timer.previous = head.previous;
      requireNonNull(head.previous).next = timer;
      head.previous = timer;
      earliest[slot] = Math.min(earliest[slot], key);
    }
  }

  /** Does nothing if the timer is not in the wheel. */
  void remove(ScheduledTask<?> timer) {
    ScheduledTask<?> next = timer.next;
    if (next == null) return;
    size--;
    int slot = slotOf(Math.max(timer.deadline, cursor));
    if (next == timer) {
      vacate(slot);
    } else {
      next.previous = timer.previous;
      requireNonNull(timer.previous).next = next;
      if (first[slot] == timer) first[slot] = next;
    }
    timer.previous = timer.next = null;
  }

  /** A time before which no timer is due; {@code Long.MAX_VALUE} if there is none. */
  long nextDeadline() {
    return occupiedLevels == 0 ? Long.MAX_VALUE : earliest[lowestSlot()];
  }

  /** Makes {@link #nextDeadline} exact, at the cost of visiting one slot's timers. */
  void tighten() {
    ScheduledTask<?> head = any();
    if (head == null) return;
    long soonest = head.deadline;
    for (var timer = requireNonNull(head.next); timer != head; timer = requireNonNull(timer.next))
      soonest = Math.min(soonest, timer.deadline);
    earliest[lowestSlot()] = Math.max(soonest, cursor);
  }

  /** Removes the next timer, if it is due. */
  @Nullable ScheduledTask<?> poll(long now) {
    while (occupiedLevels != 0) {
      int slot = lowestSlot();
      if (earliest[slot] > now) break;
      ScheduledTask<?> head = requireNonNull(first[slot]);
      cursor = earliest[slot];
      if (slot < SLOTS) {
        remove(head);
        return head;
      }
      vacate(slot);
      requireNonNull(head.previous).next = null;
      for (ScheduledTask<?> timer = head, next; timer != null; timer = next) {
        next = timer.next;
        place(timer);
      }
    }
    return null;
  }

  /** Any one timer, left in the wheel. */
  @Nullable ScheduledTask<?> any() {
    return occupiedLevels == 0 ? null : first[lowestSlot()];
  }

  private int slotOf(long key) {
    int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros((key ^ cursor) | 1)) / DIGIT_BITS;
    return level * SLOTS + (int) ((key >>> (level * DIGIT_BITS)) & (SLOTS - 1));
  }

  private int lowestSlot() {
    int level = Integer.numberOfTrailingZeros(occupiedLevels);
    return level * SLOTS + Long.numberOfTrailingZeros(occupiedSlots[level]);
  }

  private void vacate(int slot) {
    first[slot] = null;
    int level = slot / SLOTS;
    occupiedSlots[level] &= ~(1L << slot);
    if (occupiedSlots[level] == 0) occupiedLevels &= ~(1 << level);
  }
}

package io.eddy.cli.port;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A method's locals and operand stack at one point. Each slot has the descriptors of the references
 * that may be in it, so a primitive or null has none. A slot's set is replaced, and never changed.
 */
final class Slots {
  private final int locals;

  /** The locals, then the stack from its bottom. */
  private final List<Set<String>> slots;

  Slots(int locals) {
    this(locals, Collections.nCopies(locals, Set.of()));
  }

  private Slots(int locals, List<Set<String>> slots) {
    this.locals = locals;
    this.slots = new ArrayList<>(slots);
  }

  Slots copy() {
    return new Slots(locals, slots);
  }

  Slots withoutStack() {
    return new Slots(locals, slots.subList(0, locals));
  }

  /** What it costs to copy or join these. */
  int weight() {
    int weight = slots.size();
    for (Set<String> slot : slots) weight += slot.size();
    return weight;
  }

  Set<String> get(int index) {
    return slots.get(index);
  }

  void set(int index, Set<String> types) {
    slots.set(index, types);
  }

  /** The size of a value is 2 for a long or a double, 0 for void, and otherwise 1. */
  void push(Set<String> types, int size) {
    for (int i = 0; i < size; i++) slots.add(types);
  }

  Set<String> pop(int size) {
    Set<String> types = Set.of();
    for (int i = 0; i < size; i++) types = slots.remove(belowTop(1));
    return types;
  }

  /** Puts a copy of the top slots under that many slots. */
  void duplicate(int count, int under) {
    slots.addAll(belowTop(under), List.copyOf(slots.subList(belowTop(count), slots.size())));
  }

  private int belowTop(int count) {
    if (slots.size() - count < locals) throw new IllegalArgumentException("a stack runs out");
    return slots.size() - count;
  }

  /** Adds what another path brings, and says whether any of that is new. */
  boolean join(Slots other) {
    if (other.slots.size() != slots.size())
      throw new IllegalArgumentException("two paths meet with stacks of different heights");
    boolean grown = false;
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).containsAll(other.slots.get(i))) continue;
      Set<String> both = new HashSet<>(slots.get(i));
      both.addAll(other.slots.get(i));
      slots.set(i, both);
      grown = true;
    }
    return grown;
  }
}

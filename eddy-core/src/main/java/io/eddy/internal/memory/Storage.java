package io.eddy.internal.memory;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a buffer and all its views share. Numbers are big-endian. The buffers check bounds
 * and reference counts before they call it.
 */
public abstract class Storage {
  /** Receives a range as contiguous pieces, in order. */
  @FunctionalInterface
  public interface PieceVisitor {
    void visit(FlatStorage piece, int index, int length);
  }

  private static final byte[] ZEROS = new byte[4096];

  protected int capacity;
  private final int maxCapacity;

  protected Storage(int capacity, int maxCapacity) {
    this.capacity = capacity;
    this.maxCapacity = maxCapacity;
  }

  public final int capacity() {
    return capacity;
  }

  public final int maxCapacity() {
    return maxCapacity;
  }

  public final void wipe(int from, int to) {
    for (int step; from < to; from += step) {
      step = Math.min(ZEROS.length, to - from);
      set(from, ZEROS, 0, step);
    }
  }

  /** Keeps the bytes that fit. Those that it adds are zero. */
  public abstract void resize(int newCapacity);

  /** Called once, by the last release. */
  public abstract void free();

  public abstract void touch(@Nullable Object hint);

  /** Touches at least the memory behind this range, which may reach past the capacity. */
  public void touch(int index, int length, @Nullable Object hint) {
    touch(hint);
  }

  public abstract boolean isDirect();

  /** Whether all the bytes lie in one writable array. */
  public abstract boolean hasArray();

  public abstract byte[] array();

  public abstract int arrayOffset();

  protected static UnsupportedOperationException noArray() {
    return new UnsupportedOperationException("The buffer has no array: check hasArray() first");
  }

  public abstract byte getByte(int index);

  public abstract short getShort(int index);

  public abstract int getInt(int index);

  public abstract long getLong(int index);

  public abstract void setByte(int index, byte value);

  public abstract void setShort(int index, short value);

  public abstract void setInt(int index, int value);

  public abstract void setLong(int index, long value);

  public abstract void get(int index, byte[] target, int targetIndex, int length);

  /** Leaves the target's position alone. */
  public abstract void get(int index, ByteBuffer target, int targetIndex, int length);

  public abstract void get(int index, Storage target, int targetIndex, int length);

  public abstract void set(int index, byte[] source, int sourceIndex, int length);

  /** Leaves the source's position alone. */
  public abstract void set(int index, ByteBuffer source, int sourceIndex, int length);

  public abstract void visit(int index, int length, PieceVisitor visitor);

  /** Views of the range for code outside Eddy. */
  public abstract ByteBuffer[] export(int index, int length);
}

package io.eddy.internal.driver;

import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.WorkingMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Collects the pieces of one send. Those that are not in pooled memory are copied to some. */
public abstract class Gather {
  protected static final int MAX_PIECES = 256;
  private static final int MAX_BYTES = 2 << 20;
  protected static final int STAGING_SIZE = 256 << 10;

  private final WorkingMemory memory;
  private final int reserveSize;
  private @Nullable Block staging;
  private int staged;
  private int pieces;
  private int bytes;

  /** The room for copies is taken on first use, and is {@code reserveSize} if the pool has none. */
  protected Gather(WorkingMemory memory, int reserveSize) {
    this.memory = memory;
    this.reserveSize = reserveSize;
  }

  protected abstract void piece(int number, Block block, int index, int length);

  /**
   * Starts a send, and returns its size. Earlier sends keep their copies until {@link #recycle}.
   */
  public final int collect(SendQueue queue) throws IOException {
    pieces = 0;
    bytes = 0;
    try {
      queue.gather(this);
    } catch (IllegalStateException | WrongThreadException | InternalError unreadable) {
      throw new IOException("A written buffer wraps memory that cannot be read", unreadable);
    } catch (UncheckedIOException noStaging) {
      throw new IOException("No memory is left for a send", noStaging.getCause());
    }
    return bytes;
  }

  /** Starts a send of one buffer's remaining bytes, and returns how many of them it has. */
  public final int collect(ByteBuffer source) throws IOException {
    if (staging == null) staging = takeStaging();
    pieces = 0;
    bytes = 0;
    add(source, null, source.position(), source.remaining());
    return bytes;
  }

  /** Takes bytes from {@code source}, which belongs to {@code block} if that is given. */
  public final boolean add(ByteBuffer source, @Nullable Block block, int index, int length) {
    Block holder = block != null ? block : staging();
    int taken = Math.min(length, block != null ? MAX_BYTES - bytes : holder.size() - staged);
    if (taken <= 0 || pieces == MAX_PIECES) return false;
    if (block != null) {
      piece(pieces++, block, index, taken);
    } else {
      holder.bytes().put(staged, source, index, taken);
      piece(pieces++, holder, staged, taken);
      staged += taken;
    }
    bytes += taken;
    return taken == length;
  }

  private Block staging() {
    try {
      if (staging == null) staging = takeStaging();
      return staging;
    } catch (IOException exhausted) {
      throw new UncheckedIOException(exhausted);
    }
  }

  private Block takeStaging() throws IOException {
    Block pooled = memory.takePooled(STAGING_SIZE);
    return pooled != null ? pooled : memory.takeReserved(reserveSize);
  }

  public final int pieces() {
    return pieces;
  }

  /** Whether enough staging room is left to make another send worthwhile. */
  public boolean hasRoom() {
    return staging == null || staged <= staging.size() / 2;
  }

  /** The kernel is done with every send collected so far. */
  public void recycle() {
    staged = 0;
  }

  public void close() {
    memory.give(staging);
    staging = null;
  }
}

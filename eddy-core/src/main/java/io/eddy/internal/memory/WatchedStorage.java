package io.eddy.internal.memory;

import io.eddy.util.internal.Reader;
import io.eddy.util.internal.Simulator;
import org.jspecify.annotations.Nullable;

/**
 * What a simulation gets instead of a pooled block, so that it can look for leaks by itself. It is
 * a class apart so that real buffers do not pay for its fields.
 */
public final class WatchedStorage extends FlatStorage {
  /** A {@link Simulator} that is told of each allocation. */
  public interface Watcher {
    void allocated(WatchedStorage storage);
  }

  /** For the watcher's own use. */
  public @Nullable Object owner;

  /** The last handler that was given any of its bytes. */
  public @Nullable String reader;

  /** Where it was allocated or last touched, if leaks are being traced. */
  public @Nullable Throwable trace;

  private WatchedStorage(int capacity, int maxCapacity) {
    super(capacity, maxCapacity);
    if (Leaks.tracing) trace = new Throwable("Allocated here");
  }

  /** Heap memory, which is watched if the calling thread runs a simulation. */
  static FlatStorage orPlain(int capacity, int maxCapacity) {
    if (!(Simulator.current() instanceof Watcher watcher))
      return new FlatStorage(capacity, maxCapacity);
    var storage = new WatchedStorage(capacity, maxCapacity);
    watcher.allocated(storage);
    return storage;
  }

  @Override
  public void touch(@Nullable Object hint) {
    if (hint instanceof Reader handler) reader = handler.handlerName();
    else if (Leaks.tracing) trace = new Throwable("Last touched here: " + hint);
  }
}

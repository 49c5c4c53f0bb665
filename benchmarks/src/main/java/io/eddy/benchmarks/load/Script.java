package io.eddy.benchmarks.load;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** What one connection sends, and how it checks what comes back. */
interface Script {
  /** The next batch of requests. It may change only once the last has been answered. */
  MemorySegment nextBatch();

  /** Throws if the bytes are wrong, and returns how many batches they complete. */
  int check(MemorySegment received) throws IOException;
}

package io.eddy.buffer;

/** The figures of an arena. Eddy has none, so every list of them is empty. */
public interface PoolArenaMetric {
  int numThreadCaches();

  long numAllocations();

  long numSmallAllocations();

  long numNormalAllocations();

  long numHugeAllocations();

  long numDeallocations();

  long numSmallDeallocations();

  long numNormalDeallocations();

  long numHugeDeallocations();

  long numActiveAllocations();

  long numActiveSmallAllocations();

  long numActiveNormalAllocations();

  long numActiveHugeAllocations();

  long numActiveBytes();
}

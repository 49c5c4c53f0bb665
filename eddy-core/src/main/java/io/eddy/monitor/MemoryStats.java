package io.eddy.monitor;

/**
 * The figures of the process's pool of direct memory. Immutable.
 *
 * @param usedBytes in buffers, in the drivers' rings and in the loops' caches
 * @param reservedBytes in the slabs that those are cut from
 * @param limitBytes what the pool may reserve
 * @param heapFallbacks how many buffers have gone on the heap because the pool had no room
 * @param leakedBuffers how many the collector has found dropped without a release
 */
public record MemoryStats(
    long usedBytes, long reservedBytes, long limitBytes, long heapFallbacks, long leakedBuffers) {}

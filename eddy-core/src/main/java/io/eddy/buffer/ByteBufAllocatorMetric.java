package io.eddy.buffer;

/** The bytes that an allocator holds, or -1 where they are not counted. Any thread may call it. */
public interface ByteBufAllocatorMetric {
  long usedHeapMemory();

  long usedDirectMemory();
}

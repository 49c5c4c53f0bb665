package io.eddy.buffer;

/** Another name for {@link UnpooledHeapByteBuf}. */
public class UnpooledUnsafeHeapByteBuf extends UnpooledHeapByteBuf {
  public UnpooledUnsafeHeapByteBuf(
      ByteBufAllocator allocator, int initialCapacity, int maxCapacity) {
    super(allocator, initialCapacity, maxCapacity);
  }
}

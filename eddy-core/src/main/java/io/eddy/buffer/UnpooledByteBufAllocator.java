package io.eddy.buffer;

/**
 * An allocator whose {@link #DEFAULT} prefers plain arrays. Any thread may call it, and the caller
 * owns what it returns.
 */
public final class UnpooledByteBufAllocator extends AbstractByteBufAllocator {
  public static final UnpooledByteBufAllocator DEFAULT = new UnpooledByteBufAllocator(false);

  public UnpooledByteBufAllocator(boolean preferDirect) {
    super(preferDirect);
  }
}

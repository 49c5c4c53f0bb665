package io.eddy.buffer;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.memory.FlatStorage;
import io.eddy.util.internal.Checks;
import java.nio.ByteBuffer;

/**
 * A heap buffer with an array of its own, which a framework may subclass. If the subclass overrides
 * {@link #release()}, the buffer and its views have no count, and live until they are garbage. One
 * thread at a time may use it.
 */
public class UnpooledHeapByteBuf extends ByteBuf {
  private static final ClassValue<Boolean> OVERRIDES_RELEASE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return UnpooledHeapByteBuf.class.isAssignableFrom(
                type.getMethod("release").getDeclaringClass());
          } catch (NoSuchMethodException impossible) {
            throw new AssertionError(impossible);
          }
        }
      };

  @SuppressWarnings("this-escape")
  public UnpooledHeapByteBuf(ByteBufAllocator allocator, int initialCapacity, int maxCapacity) {
    super(
        requireNonNull(allocator, "allocator"),
        FlatStorage.over(
            ByteBuffer.allocate(Checks.between(initialCapacity, 0, maxCapacity, "initialCapacity")),
            maxCapacity),
        0);
    if (OVERRIDES_RELEASE.get(getClass())) stopCounting();
  }
}

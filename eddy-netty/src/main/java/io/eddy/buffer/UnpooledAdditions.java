package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;

/** Frameworks know the empty buffer by its class. */
@AddsTo(Unpooled.class)
final class UnpooledAdditions {
  private UnpooledAdditions() {}

  @Replaces
  static ByteBuf newEmptyBuffer() {
    return new EmptyByteBuf(UnpooledByteBufAllocator.DEFAULT);
  }
}

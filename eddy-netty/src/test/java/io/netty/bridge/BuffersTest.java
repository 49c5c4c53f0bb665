package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.CompositeByteBuf;
import io.netty.buffer.EmptyByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import io.netty.util.IllegalReferenceCountException;
import org.junit.jupiter.api.Test;

class BuffersTest {
  @Test
  void aSubclassThatIgnoresReleaseOutlivesItsViews() {
    ByteBuf buffer =
        new UnpooledHeapByteBuf(ByteBufAllocator.DEFAULT, 0, 100) {
          @Override
          public boolean release() {
            return false;
          }
        }.writeInt(7);
    buffer.slice().release();
    buffer.duplicate().release();
    buffer.retainedSlice().release();
    assertThat(buffer.readInt()).isEqualTo(7);
  }

  @Test
  void anyOtherHeapBufferIsCounted() {
    ByteBuf buffer = new UnpooledHeapByteBuf(ByteBufAllocator.DEFAULT, 4, 4) {}.writeInt(7);
    assertThat(buffer.slice().release()).isTrue();
    assertThatThrownBy(buffer::readInt).isInstanceOf(IllegalReferenceCountException.class);
  }

  @Test
  void theEmptyBufferHasItsClassAndCannotBeReleased() {
    assertThat(Unpooled.EMPTY_BUFFER).isInstanceOf(EmptyByteBuf.class);
    assertThat(Unpooled.EMPTY_BUFFER.release()).isFalse();
    assertThat(Unpooled.EMPTY_BUFFER.refCnt()).isOne();
  }

  @Test
  void anAllocatorWithArenaSettingsUsesTheOnePool() {
    var allocator = new PooledByteBufAllocator(true, 0, 2, 8192, 9, 0, 0, false);
    ByteBuf buffer = allocator.buffer(1 << 20);
    assertThat(buffer.isDirect()).isTrue();
    assertThat(allocator.pinnedDirectMemory()).isGreaterThanOrEqualTo(1 << 20);
    assertThat(((ByteBufAllocatorMetricProvider) allocator).metric().usedDirectMemory())
        .isGreaterThanOrEqualTo(1 << 20);
    buffer.release();
    assertThat(new UnpooledByteBufAllocator(false, true).buffer().hasArray()).isTrue();
    assertThatThrownBy(() -> new PooledByteBufAllocator(true, 0, 2, 8192, 9, 0, 0, false, 512))
        .hasMessageContaining("Alignment");
  }

  @Test
  void aCompositesWritesReturnIt() {
    CompositeByteBuf buffer = Unpooled.compositeBuffer().writeLong(1).writeShort(2);
    assertThat(ByteBufUtil.hexDump(buffer)).isEqualTo("00000000000000010002");
    buffer.release();
  }

  @Test
  void mediumsAreSwappedWithTheirSign() {
    assertThat(ByteBufUtil.swapMedium(0x010203)).isEqualTo(0x030201);
    assertThat(ByteBufUtil.swapMedium(0xff)).isEqualTo(0xffff0000);
  }
}

package io.eddy.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllocatorMetricTest {
  @Test
  void everyAllocatorReportsTheOnePool() {
    var adaptive = new AdaptiveByteBufAllocator();
    ByteBuf large = adaptive.buffer(8 << 20);
    assertThat(large.isDirect()).isTrue();
    assertThat(adaptive.metric().usedDirectMemory()).isGreaterThanOrEqualTo(8 << 20);
    assertThat(PooledByteBufAllocator.DEFAULT.metric().usedDirectMemory())
        .isGreaterThanOrEqualTo(8 << 20);
    large.release();
  }
}

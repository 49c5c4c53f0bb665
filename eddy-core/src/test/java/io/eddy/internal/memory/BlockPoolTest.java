package io.eddy.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockPoolTest {
  @Test
  void everySizeGetsTheSmallestClassThatHoldsIt() {
    int sizeClass = 0;
    for (int size = 0; size <= 256 << 10; size++) {
      if (size > SizeClasses.sizeOf(sizeClass)) sizeClass++;
      assertThat(SizeClasses.of(size)).isEqualTo(sizeClass);
    }
    assertThat(sizeClass).isEqualTo(SizeClasses.COUNT - 1);
    assertThat(SizeClasses.of((256 << 10) + 1)).isEqualTo(SizeClasses.LARGE);
  }

  @ParameterizedTest
  @ValueSource(ints = {4097, 33 << 10, 65_537, 262_145, 1_100_000, 17 << 20, 17_000_000})
  void aBlockIsLittleLargerThanAskedFor(int size) {
    Block block = BlockPool.take(size);
    assertThat(block.size()).isBetween(size, size + size / 4).isEqualTo(block.bytes().capacity());
    BlockPool.give(block);
  }

  @Test
  void largeBlocksOfManySizesReuseEachOthersMemory() throws Exception {
    assertThat(ChildJvm.run(Churn.class, List.of("-XX:MaxDirectMemorySize=64m")).output())
        .isEqualTo("0 on the heap");
  }

  static final class Churn {
    public static void main(String[] arguments) {
      var random = new Random(1);
      for (int i = 0; i < 5000; i++) {
        Block block = BlockPool.take(random.nextInt(1, 8 << 20));
        if (block != null) BlockPool.give(block);
      }
      System.out.print(BlockPool.stats().heapFallbacks() + " on the heap");
    }
  }

  @Test
  void theCachesOfAllLoopsKeepAnEighthOfTheLimitAtMost() throws Exception {
    String cached = ChildJvm.run(Hoarders.class, List.of("-XX:MaxDirectMemorySize=32m")).output();
    assertThat(Long.parseLong(cached)).isBetween(1L << 20, 4L << 20);
  }

  static final class Hoarders {
    public static void main(String[] arguments) throws Exception {
      var filled = new Semaphore(0);
      for (int i = 0; i < 64; i++) {
        Thread.ofPlatform()
            .daemon()
            .start(() -> {
              BlockCache.attach();
              for (int size = 64; size <= 256 << 10; size += size / 4) {
                List<Block> blocks = new ArrayList<>();
                for (int taken = 0; taken < 256 << 10; taken += size)
                  blocks.add(BlockPool.take(size));
                blocks.forEach(BlockPool::give);
              }
              filled.release();
              new Semaphore(0).acquireUninterruptibly(); // An idle loop keeps its cache.
            });
        filled.acquire();
      }
      System.out.print(BlockPool.takenBytes());
    }
  }
}

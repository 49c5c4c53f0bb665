package io.eddy.util;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.internal.memory.BlockPool;
import io.eddy.monitor.Monitor;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResourceLeakDetectorTest {
  @Test
  void theLevelCanBeRaisedAfterBuffersHaveBeenUsed() throws Exception {
    ChildJvm child = ChildJvm.run(Leaker.class, List.of("-Xmx64m"));
    assertThat(child.output())
        .contains("SIMPLE", "PARANOID", "LEAK: ", "Last touched here: a hint");
    assertThat(child.exitCode()).isZero();
  }

  static final class Leaker {
    public static void main(String[] arguments) {
      ByteBufAllocator.DEFAULT.directBuffer().release();
      System.out.println(ResourceLeakDetector.getLevel());
      ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
      System.out.println(ResourceLeakDetector.getLevel());
      ByteBufAllocator.DEFAULT.directBuffer().touch("a hint");
      Await.until(
          "the leak is found",
          () -> {
            System.gc();
            BlockPool.reclaimLeaks();
            return Monitor.memory().leakedBuffers() > 0;
          });
    }
  }
}

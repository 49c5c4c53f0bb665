package io.eddy.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class DisturbanceTest {
  private static final long LONG = 2_000_000;
  private static final long BRIEF = 50_000;

  @Test
  void aTurnGetsTheFirstCauseThatTookLong() {
    assertThat(Disturbance.of(new JvmWork(LONG, LONG), LONG)).isEqualTo(Disturbance.COMPILING);
    assertThat(Disturbance.of(new JvmWork(BRIEF, LONG), LONG)).isEqualTo(Disturbance.COLLECTING);
    assertThat(Disturbance.of(new JvmWork(BRIEF, BRIEF), LONG)).isEqualTo(Disturbance.LATE_LOAD);
    assertThat(Disturbance.of(new JvmWork(BRIEF, BRIEF), BRIEF)).isEqualTo(Disturbance.NONE);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theThreadsOfThisJvmAreRecognised() throws IOException {
    JvmWork work = JvmWork.of(ProcessHandle.current().pid());
    assertThat(work.compiling()).isPositive();
    assertThat(work.collecting()).isPositive();
  }
}

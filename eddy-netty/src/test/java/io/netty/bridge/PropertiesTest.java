package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Transport;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.CharsetUtil;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.internal.PlatformDependent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropertiesTest {
  /** Prints the settings, which are read once in the life of a JVM. */
  public static void main(String[] args) {
    try (var group = new NioEventLoopGroup()) {
      System.out.print(
          List.of(
              group.executorCount(),
              ResourceLeakDetector.getLevel(),
              PlatformDependent.maxDirectMemory() >> 20,
              Transport.best()));
    }
  }

  @Test
  void nettysPropertiesWork() throws Exception {
    assertThat(
            settings(
                "netty.eventLoopThreads=7",
                "netty.leakDetection.level=PARANOID",
                "netty.maxDirectMemory=" + (8 << 20),
                "netty.transport.noNative=true"))
        .isEqualTo("[7, PARANOID, 8, nio]");
  }

  @Test
  void eddysComeFirstAndTheJvmsLimitStands() throws Exception {
    assertThat(
            settings(
                "netty.eventLoopThreads=7",
                "eddy.eventLoopThreads=3",
                "netty.leakDetection.level=paranoid",
                "eddy.leakDetection.level=simple",
                "netty.maxDirectMemory=" + (1 << 30)))
        .startsWith("[3, SIMPLE, 64, ");
  }

  @Test
  void theProcessorCountSizesAGroup() throws Exception {
    assertThat(settings("netty.availableProcessors=5")).startsWith("[5, ");
  }

  private static String settings(String... properties) throws Exception {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:MaxDirectMemorySize=64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
    for (String property : properties) command.add("-Dio." + property);
    command.add(PropertiesTest.class.getName());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try {
      return new String(process.getInputStream().readAllBytes(), CharsetUtil.UTF_8);
    } finally {
      process.destroyForcibly();
    }
  }
}

package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.logging.LogLevel;
import io.netty.handler.logging.LoggingHandler;
import io.netty.util.internal.Log;
import io.netty.util.internal.logging.InternalLogLevel;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoggingTest {
  private final List<String> lines = Collections.synchronizedList(new ArrayList<>());

  private final InternalLogger logger =
      new InternalLogger() {
        @Override
        public String name() {
          return "test";
        }

        @Override
        public boolean isEnabled(InternalLogLevel level) {
          return level != InternalLogLevel.TRACE;
        }

        @Override
        public void log(InternalLogLevel level, String message, Throwable cause) {
          lines.add(
              level + " " + message + (cause == null ? "" : " because " + cause.getMessage()));
        }
      };

  @Test
  void valuesFillPlaceholdersAndAThrowableThatIsLeftIsTheCause() {
    logger.info("{} and {}", "{}", new int[] {1, 2});
    logger.warn("{} failed", "it", new IOException("no"));
    logger.error("{} {} {}", 1, null);
    logger.trace("{}", "hidden");
    assertThat(lines)
        .containsExactly("INFO {} and [1, 2]", "WARN it failed because no", "ERROR 1 null {}");
  }

  @Test
  void eddysOwnLogsGoToTheChosenFactory() {
    InternalLoggerFactory before = InternalLoggerFactory.getDefaultFactory();
    InternalLoggerFactory.setDefaultFactory(
        new InternalLoggerFactory() {
          @Override
          protected InternalLogger newInstance(String name) {
            return logger;
          }
        });
    try {
      new Log(getClass()).info("it's {0}");
      new EmbeddedChannel(new LoggingHandler(LogLevel.WARN)).finishAndReleaseAll();
    } finally {
      InternalLoggerFactory.setDefaultFactory(before);
    }
    assertThat(lines)
        .contains("INFO it's {0}")
        .anyMatch(line ->
            line.startsWith(LogLevel.WARN.toInternalLevel() + " ") && line.endsWith("CLOSE"));
  }

  @Test
  void aLibraryWithoutAProviderIsPassedOver() {
    assertThat(InternalLoggerFactory.getDefaultFactory()).isSameAs(JdkLoggerFactory.INSTANCE);
  }
}

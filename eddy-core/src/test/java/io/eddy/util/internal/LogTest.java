package io.eddy.util.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class LogTest {
  @Test
  void theSourceOfALineIsTheMethodThatLoggedIt() {
    List<String> sources = new ArrayList<>();
    Logger logger = Logger.getLogger(LogTest.class.getName());
    logger.setFilter(line -> {
      sources.add(line.getSourceClassName() + " " + line.getSourceMethodName());
      return false;
    });
    try {
      report(new Log(LogTest.class));
    } finally {
      logger.setFilter(null);
    }
    assertThat(sources).hasSize(2).containsOnly(LogTest.class.getName() + " report");
  }

  private static void report(Log log) {
    log.info("Something happened");
    log.warn("Something failed", null);
  }
}

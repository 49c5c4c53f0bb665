package io.eddy.util.internal.logging;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/** Logs to SLF4J, version 1.7 or 2. Any thread may call it. */
public class Slf4JLoggerFactory extends InternalLoggerFactory {
  public static final InternalLoggerFactory INSTANCE = new Slf4JLoggerFactory();

  public Slf4JLoggerFactory() {}

  static boolean hasProvider() {
    return !(LoggerFactory.getILoggerFactory() instanceof NOPLoggerFactory);
  }

  @Override
  public InternalLogger newInstance(String name) {
    return new Adapter(name, LoggerFactory.getLogger(name));
  }

  private record Adapter(String name, Logger target) implements InternalLogger {
    @Override
    public boolean isEnabled(InternalLogLevel level) {
      return switch (level) {
        case TRACE -> target.isTraceEnabled();
        case DEBUG -> target.isDebugEnabled();
        case INFO -> target.isInfoEnabled();
        case WARN -> target.isWarnEnabled();
        case ERROR -> target.isErrorEnabled();
      };
    }

    @Override
    public void log(InternalLogLevel level, @Nullable String message, @Nullable Throwable cause) {
      switch (level) {
        case TRACE -> target.trace(message, cause);
        case DEBUG -> target.debug(message, cause);
        case INFO -> target.info(message, cause);
        case WARN -> target.warn(message, cause);
        case ERROR -> target.error(message, cause);
      }
    }
  }
}

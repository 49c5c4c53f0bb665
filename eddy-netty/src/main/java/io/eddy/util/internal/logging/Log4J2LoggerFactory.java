package io.eddy.util.internal.logging;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.simple.SimpleLoggerContextFactory;
import org.jspecify.annotations.Nullable;

/** Logs to Log4j 2. Any thread may call it. */
public class Log4J2LoggerFactory extends InternalLoggerFactory {
  public static final InternalLoggerFactory INSTANCE = new Log4J2LoggerFactory();

  public Log4J2LoggerFactory() {}

  // Its fallback would drop warnings.
  static boolean hasProvider() {
    return !(LogManager.getFactory() instanceof SimpleLoggerContextFactory);
  }

  @Override
  public InternalLogger newInstance(String name) {
    return new Adapter(name, LogManager.getLogger(name));
  }

  private record Adapter(String name, Logger target) implements InternalLogger {
    @Override
    public boolean isEnabled(InternalLogLevel level) {
      return target.isEnabled(convert(level));
    }

    @Override
    public void log(InternalLogLevel level, @Nullable String message, @Nullable Throwable cause) {
      target.log(convert(level), message, cause);
    }

    private static Level convert(InternalLogLevel level) {
      return switch (level) {
        case TRACE -> Level.TRACE;
        case DEBUG -> Level.DEBUG;
        case INFO -> Level.INFO;
        case WARN -> Level.WARN;
        case ERROR -> Level.ERROR;
      };
    }
  }
}

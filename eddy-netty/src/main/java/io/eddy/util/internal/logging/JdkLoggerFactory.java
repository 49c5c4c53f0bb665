package io.eddy.util.internal.logging;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Logs to {@code java.util.logging}. Any thread may call it. */
public class JdkLoggerFactory extends InternalLoggerFactory {
  public static final InternalLoggerFactory INSTANCE = new JdkLoggerFactory();

  public JdkLoggerFactory() {}

  @Override
  public InternalLogger newInstance(String name) {
    return new Adapter(name, Logger.getLogger(name));
  }

  private record Adapter(String name, Logger target) implements InternalLogger {
    @Override
    public boolean isEnabled(InternalLogLevel level) {
      return target.isLoggable(convert(level));
    }

    @Override
    public void log(InternalLogLevel level, @Nullable String message, @Nullable Throwable cause) {
      target.logp(convert(level), name, null, message, cause);
    }

    private static Level convert(InternalLogLevel level) {
      return switch (level) {
        case TRACE -> Level.FINEST;
        case DEBUG -> Level.FINE;
        case INFO -> Level.INFO;
        case WARN -> Level.WARNING;
        case ERROR -> Level.SEVERE;
      };
    }
  }
}

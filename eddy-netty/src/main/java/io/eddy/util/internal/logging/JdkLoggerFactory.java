package io.eddy.util.internal.logging;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/**
 * Logs to {@link System.Logger}, which by default is {@code java.util.logging}. Any thread may call
 * it.
 */
public class JdkLoggerFactory extends InternalLoggerFactory {
  public static final InternalLoggerFactory INSTANCE = new JdkLoggerFactory();

  public JdkLoggerFactory() {}

  @Override
  public InternalLogger newInstance(String name) {
    return new Adapter(name, System.getLogger(name));
  }

  private record Adapter(String name, System.Logger target) implements InternalLogger {
    @Override
    public boolean isEnabled(InternalLogLevel level) {
      return target.isLoggable(convert(level));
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
        case WARN -> Level.WARNING;
        case ERROR -> Level.ERROR;
      };
    }
  }
}

package io.eddy.util.internal;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.util.internal.logging.InternalLogLevel;
import io.eddy.util.internal.logging.InternalLogger;
import io.eddy.util.internal.logging.InternalLoggerFactory;
import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Sends Eddy's own logs where the application expects Netty's. */
@AddsTo(Log.class)
final class LogAdditions {
  private LogAdditions() {}

  @Replaces
  public static System.Logger logger(String name) {
    return new Forwarder(InternalLoggerFactory.getInstance(name));
  }

  private record Forwarder(InternalLogger target) implements System.Logger {
    @Override
    public String getName() {
      return target.name();
    }

    @Override
    public boolean isLoggable(Level level) {
      return level != Level.OFF && target.isEnabled(convert(level));
    }

    @Override
    public void log(
        Level level,
        @Nullable ResourceBundle bundle,
        @Nullable String message,
        @Nullable Throwable cause) {
      if (isLoggable(level)) target.log(convert(level), message, cause);
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
      if (!isLoggable(level)) return;
      boolean plain = values == null || values.length == 0;
      target.log(convert(level), plain ? format : MessageFormat.format(format, values));
    }

    private static InternalLogLevel convert(Level level) {
      return switch (level) {
        case ALL, TRACE -> InternalLogLevel.TRACE;
        case DEBUG -> InternalLogLevel.DEBUG;
        case INFO -> InternalLogLevel.INFO;
        case WARNING -> InternalLogLevel.WARN;
        case ERROR, OFF -> InternalLogLevel.ERROR;
      };
    }
  }
}

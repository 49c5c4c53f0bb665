package io.eddy.util.internal.logging;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The base of a logger that implements the methods named after the levels. */
public abstract class AbstractInternalLogger implements InternalLogger, Serializable {
  private static final long serialVersionUID = 1;

  private final String name;

  protected AbstractInternalLogger(String name) {
    this.name = requireNonNull(name, "name");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isEnabled(InternalLogLevel level) {
    return switch (level) {
      case TRACE -> isTraceEnabled();
      case DEBUG -> isDebugEnabled();
      case INFO -> isInfoEnabled();
      case WARN -> isWarnEnabled();
      case ERROR -> isErrorEnabled();
    };
  }

  @Override
  public void log(InternalLogLevel level, @Nullable String message, @Nullable Throwable cause) {
    switch (level) {
      case TRACE -> trace(message, cause);
      case DEBUG -> debug(message, cause);
      case INFO -> info(message, cause);
      case WARN -> warn(message, cause);
      case ERROR -> error(message, cause);
    }
  }

  @Override
  public abstract boolean isTraceEnabled();

  @Override
  public abstract void trace(@Nullable String message, @Nullable Throwable cause);

  @Override
  public abstract boolean isDebugEnabled();

  @Override
  public abstract void debug(@Nullable String message, @Nullable Throwable cause);

  @Override
  public abstract boolean isInfoEnabled();

  @Override
  public abstract void info(@Nullable String message, @Nullable Throwable cause);

  @Override
  public abstract boolean isWarnEnabled();

  @Override
  public abstract void warn(@Nullable String message, @Nullable Throwable cause);

  @Override
  public abstract boolean isErrorEnabled();

  @Override
  public abstract void error(@Nullable String message, @Nullable Throwable cause);
}

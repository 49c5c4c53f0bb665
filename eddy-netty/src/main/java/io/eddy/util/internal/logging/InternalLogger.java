package io.eddy.util.internal.logging;

import org.jspecify.annotations.Nullable;

/**
 * A logger in the manner of SLF4J: each {@code {}} in a format stands for a value, and a last value
 * that is a {@link Throwable} is the cause. Any thread may call it.
 */
public interface InternalLogger {
  String name();

  boolean isEnabled(InternalLogLevel level);

  void log(InternalLogLevel level, @Nullable String message, @Nullable Throwable cause);

  default void log(InternalLogLevel level, @Nullable String message) {
    log(level, message, (Throwable) null);
  }

  default void log(InternalLogLevel level, Throwable cause) {
    log(level, "Unexpected exception:", cause);
  }

  default void log(InternalLogLevel level, String format, @Nullable Object value) {
    if (isEnabled(level)) Placeholders.log(this, level, format, value);
  }

  default void log(
      InternalLogLevel level, String format, @Nullable Object first, @Nullable Object second) {
    if (isEnabled(level)) Placeholders.log(this, level, format, first, second);
  }

  default void log(InternalLogLevel level, String format, @Nullable Object... values) {
    if (isEnabled(level)) Placeholders.log(this, level, format, values);
  }

  default boolean isTraceEnabled() {
    return isEnabled(InternalLogLevel.TRACE);
  }

  default void trace(@Nullable String message) {
    log(InternalLogLevel.TRACE, message);
  }

  default void trace(String format, @Nullable Object value) {
    log(InternalLogLevel.TRACE, format, value);
  }

  default void trace(String format, @Nullable Object first, @Nullable Object second) {
    log(InternalLogLevel.TRACE, format, first, second);
  }

  default void trace(String format, @Nullable Object... values) {
    log(InternalLogLevel.TRACE, format, values);
  }

  default void trace(@Nullable String message, @Nullable Throwable cause) {
    log(InternalLogLevel.TRACE, message, cause);
  }

  default void trace(Throwable cause) {
    log(InternalLogLevel.TRACE, cause);
  }

  default boolean isDebugEnabled() {
    return isEnabled(InternalLogLevel.DEBUG);
  }

  default void debug(@Nullable String message) {
    log(InternalLogLevel.DEBUG, message);
  }

  default void debug(String format, @Nullable Object value) {
    log(InternalLogLevel.DEBUG, format, value);
  }

  default void debug(String format, @Nullable Object first, @Nullable Object second) {
    log(InternalLogLevel.DEBUG, format, first, second);
  }

  default void debug(String format, @Nullable Object... values) {
    log(InternalLogLevel.DEBUG, format, values);
  }

  default void debug(@Nullable String message, @Nullable Throwable cause) {
    log(InternalLogLevel.DEBUG, message, cause);
  }

  default void debug(Throwable cause) {
    log(InternalLogLevel.DEBUG, cause);
  }

  default boolean isInfoEnabled() {
    return isEnabled(InternalLogLevel.INFO);
  }

  default void info(@Nullable String message) {
    log(InternalLogLevel.INFO, message);
  }

  default void info(String format, @Nullable Object value) {
    log(InternalLogLevel.INFO, format, value);
  }

  default void info(String format, @Nullable Object first, @Nullable Object second) {
    log(InternalLogLevel.INFO, format, first, second);
  }

  default void info(String format, @Nullable Object... values) {
    log(InternalLogLevel.INFO, format, values);
  }

  default void info(@Nullable String message, @Nullable Throwable cause) {
    log(InternalLogLevel.INFO, message, cause);
  }

  default void info(Throwable cause) {
    log(InternalLogLevel.INFO, cause);
  }

  default boolean isWarnEnabled() {
    return isEnabled(InternalLogLevel.WARN);
  }

  default void warn(@Nullable String message) {
    log(InternalLogLevel.WARN, message);
  }

  default void warn(String format, @Nullable Object value) {
    log(InternalLogLevel.WARN, format, value);
  }

  default void warn(String format, @Nullable Object first, @Nullable Object second) {
    log(InternalLogLevel.WARN, format, first, second);
  }

  default void warn(String format, @Nullable Object... values) {
    log(InternalLogLevel.WARN, format, values);
  }

  default void warn(@Nullable String message, @Nullable Throwable cause) {
    log(InternalLogLevel.WARN, message, cause);
  }

  default void warn(Throwable cause) {
    log(InternalLogLevel.WARN, cause);
  }

  default boolean isErrorEnabled() {
    return isEnabled(InternalLogLevel.ERROR);
  }

  default void error(@Nullable String message) {
    log(InternalLogLevel.ERROR, message);
  }

  default void error(String format, @Nullable Object value) {
    log(InternalLogLevel.ERROR, format, value);
  }

  default void error(String format, @Nullable Object first, @Nullable Object second) {
    log(InternalLogLevel.ERROR, format, first, second);
  }

  default void error(String format, @Nullable Object... values) {
    log(InternalLogLevel.ERROR, format, values);
  }

  default void error(@Nullable String message, @Nullable Throwable cause) {
    log(InternalLogLevel.ERROR, message, cause);
  }

  default void error(Throwable cause) {
    log(InternalLogLevel.ERROR, cause);
  }
}

package io.eddy.util.internal.logging;

/** The levels of an {@link InternalLogger}, lowest first. */
public enum InternalLogLevel {
  TRACE,
  DEBUG,
  INFO,
  WARN,
  ERROR
}

package io.eddy.handler.logging;

import io.eddy.bridge.build.AddsTo;
import io.eddy.util.internal.logging.InternalLogLevel;

/** Converts a level for the frameworks' logger. */
@AddsTo(LogLevel.class)
final class LogLevelAdditions {
  private LogLevelAdditions() {}

  public InternalLogLevel toInternalLevel() {
    return InternalLogLevel.valueOf(((LogLevel) (Object) this).name());
  }
}

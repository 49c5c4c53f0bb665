package io.eddy.util.internal;

import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.logging.InternalLogger;
import org.jspecify.annotations.Nullable;

/** Completes a promise, and logs if it was complete already. */
public final class PromiseNotificationUtil {
  private PromiseNotificationUtil() {}

  public static void tryCancel(Promise<?> promise, @Nullable InternalLogger log) {
    if (!promise.cancel(false) && log != null) log.warn("Too late to cancel {}", promise);
  }

  public static <V> void trySuccess(
      Promise<? super V> promise, V result, @Nullable InternalLogger log) {
    if (!promise.trySuccess(result) && log != null) log.warn("Too late to complete {}", promise);
  }

  public static void tryFailure(Promise<?> promise, Throwable cause, @Nullable InternalLogger log) {
    if (!promise.tryFailure(cause) && log != null) log.warn("Too late to fail {}", promise, cause);
  }
}

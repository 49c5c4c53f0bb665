package io.eddy.util.concurrent;

import java.util.EventListener;

/** Told once when a future is done. What it throws is logged. It runs on the future's executor. */
@FunctionalInterface
public interface GenericFutureListener<F extends Future<?>> extends EventListener {
  /** Called when the future has succeeded, failed or been cancelled. It must not block a loop. */
  void operationComplete(F future) throws Exception;
}

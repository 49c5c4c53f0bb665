package io.eddy.util.concurrent;

/** A listener that also hears how far the operation has got, on the future's executor. */
public interface GenericProgressiveFutureListener<F extends ProgressiveFuture<?>>
    extends GenericFutureListener<F> {
  /**
   * Called as the operation advances. {@code progress} counts from the start, and {@code total} is
   * -1 if it is unknown.
   */
  void operationProgressed(F future, long progress, long total) throws Exception;
}

package io.eddy.internal.pipeline;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.SingleThreadEventLoop;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.GlobalEventExecutor;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.Simulator;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;

/** Logs a failed write if nobody has looked at its future after a short while. */
final class UnseenFailure {
  private static final Log LOG = new Log(Channel.class);

  /** A write can fail before its caller has had the chance to add a listener. */
  private static final long GRACE_MILLIS = 100;

  private static final int MAX_CHECKS = 1024;
  private static final Semaphore CHECKS = new Semaphore(MAX_CHECKS);

  private UnseenFailure() {}

  static void watch(OperationPromise write, EventExecutor owner, Throwable cause) {
    if (!checks().tryAcquire()) return;
    try {
      checkLater(
          write,
          owner instanceof SingleThreadEventLoop ? owner : GlobalEventExecutor.INSTANCE,
          cause);
    } catch (RejectedExecutionException ended) {
      checkLater(write, GlobalEventExecutor.INSTANCE, cause);
    }
  }

  private static Semaphore checks() {
    return Simulator.scoped(CHECKS, () -> new Semaphore(MAX_CHECKS));
  }

  private static void checkLater(OperationPromise write, EventExecutor executor, Throwable cause) {
    // As the timer's listener, the check also runs if a shutdown cancels the timer.
    executor
        .schedule((Essential) () -> {}, GRACE_MILLIS, MILLISECONDS)
        .addListener(_ -> {
          checks().release();
          if (write.isSeen()) return;
          LOG.warn(
              "A write to "
                  + write.channel()
                  + " failed, and nothing looked at its future. Add a listener that checks the"
                  + " result, which ChannelFutureListener.CLOSE does not. For exceptionCaught,"
                  + " add FIRE_EXCEPTION_ON_FAILURE or write with voidPromise().",
              cause);
        });
  }
}

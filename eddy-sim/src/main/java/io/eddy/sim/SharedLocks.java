package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.sim.agent.Internals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Some {@link Lock}s, such as a logger's, are shared with real threads and with other simulations.
 * Waiting for those takes real time and no virtual time, so that the run is not affected.
 */
final class SharedLocks {
  private static final VarHandle HOLDER =
      Internals.field(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

  private static final Class<?> READ_WRITE =
      Internals.type("java.util.concurrent.locks.ReentrantReadWriteLock$Sync");
  private static final MethodHandle READ_HOLDS = Internals.method(READ_WRITE, "getReadHoldCount");

  private SharedLocks() {}

  static boolean isLock(@Nullable Object blocker) {
    return blocker instanceof AbstractOwnableSynchronizer
        && blocker.getClass().getPackage() == Lock.class.getPackage();
  }

  static @Nullable Thread holderOf(@Nullable Object blocker) {
    return isLock(blocker) ? (Thread) HOLDER.getVolatile(blocker) : null;
  }

  static boolean isReadByCaller(@Nullable Object blocker) {
    return READ_WRITE.isInstance(blocker)
        && Internals.call(READ_HOLDS, requireNonNull(blocker)) instanceof Integer holds
        && holds > 0;
  }

  /** For a thread that is about to park. Returns true if it should try its lock again instead. */
  static boolean yieldToRealHolder(Scheduler scheduler, Permit permit) {
    Object blocker = LockSupport.getBlocker(Thread.currentThread());
    if (!isLock(blocker) || !isHeldOutside(scheduler, blocker)) {
      permit.contended = null;
      return false;
    }
    long now = System.nanoTime();
    // A pause of this length means that the last wait ended, and that this is another.
    if (permit.contended != blocker || now - permit.lastTry > Scheduler.REAL_PATIENCE_NANOS / 10)
      permit.firstTry = now;
    permit.contended = blocker;
    permit.lastTry = now;
    if (now - permit.firstTry > Scheduler.REAL_PATIENCE_NANOS)
      throw scheduler.waitedForRealThread(Thread.currentThread());
    Jdk.reallyYield();
    return true;
  }

  private static boolean isHeldOutside(Scheduler scheduler, Object lock) {
    Thread holder = holderOf(lock);
    if (holder != null) return !scheduler.owns(holder);
    if (lock.getClass().getNestHost() != ReentrantLock.class) return false; // Readers may hold it.
    // It is changing hands, either outside or to a thread of ours that has yet to run.
    Thread next = ((AbstractQueuedSynchronizer) lock).getFirstQueuedThread();
    return next == null || !scheduler.owns(next) || next == ThreadHooks.currentThread();
  }
}

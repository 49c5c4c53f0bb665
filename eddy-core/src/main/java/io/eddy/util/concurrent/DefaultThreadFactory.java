package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Checks;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes platform threads named {@code pool-1-1}, {@code pool-1-2} and so on. Any thread may call
 * it.
 */
public class DefaultThreadFactory implements ThreadFactory {
  private static final AtomicInteger POOLS = new AtomicInteger();

  private final AtomicInteger threads = new AtomicInteger();
  private final String prefix;
  private final boolean daemon;
  private final int priority;

  public DefaultThreadFactory(Class<?> poolType) {
    this(poolType, false);
  }

  public DefaultThreadFactory(Class<?> poolType, boolean daemon) {
    this(toPoolName(poolType), daemon);
  }

  public DefaultThreadFactory(String poolName) {
    this(poolName, false);
  }

  public DefaultThreadFactory(String poolName, boolean daemon) {
    this(poolName, daemon, Thread.NORM_PRIORITY);
  }

  public DefaultThreadFactory(String poolName, int priority) {
    this(poolName, false, priority);
  }

  public DefaultThreadFactory(String poolName, boolean daemon, int priority) {
    this.prefix = requireNonNull(poolName, "poolName") + '-' + POOLS.incrementAndGet() + '-';
    this.daemon = daemon;
    this.priority = Checks.between(priority, Thread.MIN_PRIORITY, Thread.MAX_PRIORITY, "priority");
  }

  /** The type's simple name with a small first letter. */
  public static String toPoolName(Class<?> poolType) {
    String name = poolType.getName().substring(poolType.getName().lastIndexOf('.') + 1);
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // The caller asked for it.
  public Thread newThread(Runnable task) {
    Thread thread = newThread(task, prefix + threads.incrementAndGet());
    thread.setDaemon(daemon);
    thread.setPriority(priority);
    return thread;
  }

  /** Makes the thread, unstarted. The caller then sets its priority and whether it is a daemon. */
  protected Thread newThread(Runnable task, String name) {
    return new FastThreadLocalThread(task, name);
  }
}

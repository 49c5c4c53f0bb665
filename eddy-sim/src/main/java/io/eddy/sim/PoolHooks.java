package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.AFTER;
import static io.eddy.sim.agent.Hook.Kind.BEFORE;
import static io.eddy.sim.agent.Hook.Kind.RESULT;
import static io.eddy.sim.agent.Hook.Programs.PROCESSES;

import io.eddy.sim.agent.Hook;
import io.eddy.sim.agent.Internals;
import java.lang.invoke.VarHandle;
import java.util.LinkedHashSet;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A thread pool of the JDK belongs to the host that made it, or else to the test. Each host has a
 * common pool of its own.
 */
final class PoolHooks {
  private static final String POOL = "java/util/concurrent/ThreadPoolExecutor";
  private static final String SCHEDULED = "java/util/concurrent/ScheduledThreadPoolExecutor";
  private static final String FORK_JOIN = "java/util/concurrent/ForkJoinPool";
  private static final VarHandle WORKERS = Internals.field(ThreadPoolExecutor.class, "workers");
  private static final VarHandle TIMER_THREAD = Internals.field(Timer.class, "thread");
  private static final ForkJoinPool REAL_COMMON_POOL = ForkJoinPool.commonPool();

  static {
    new CompletableFuture<>().defaultExecutor(); // Its static field must get the real pool.
  }

  private PoolHooks() {}

  @Hook(
      kind = AFTER,
      at = {POOL + ".<init>", FORK_JOIN + ".<init>"})
  static void poolMade(Object pool) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) adopt(scheduler, pool, scheduler.life());
  }

  private static void adopt(Scheduler scheduler, Object pool, Life home) {
    scheduler.pools.put(pool, home);
    // It interrupts its workers in this set's order, which identity hashes would decide.
    if (pool instanceof ThreadPoolExecutor) WORKERS.set(pool, new LinkedHashSet<>());
  }

  @Hook(
      kind = BEFORE,
      at = {
        POOL + ".execute",
        SCHEDULED + ".delayedExecute",
        FORK_JOIN + ".poolSubmit",
        FORK_JOIN + ".scheduleDelayedTask"
      })
  static void poolUsed(Object pool) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return;
    Life home = homeOf(scheduler, pool);
    Life user = scheduler.life();
    if (home == user || home.host.number == 0 || user.host.number == 0) return;
    throw scheduler.engine.escape(
        "used a thread pool of " + (home.host == user.host ? "its own before a crash" : home.host),
        "Give each host its own. If a library keeps it in a static field, use Host.startMain()");
  }

  private static Life homeOf(Scheduler scheduler, Object pool) {
    Life home = scheduler.pools.get(pool);
    if (home != null) return home;
    if (hasHadThreads(pool))
      throw scheduler.engine.escape(
          "used a thread pool that has run outside this simulation",
          "Make the pool inside it. If a library keeps it in a static field, use Host.startMain()");
    home = scheduler.engine.testLife();
    adopt(scheduler, pool, home);
    return home;
  }

  private static boolean hasHadThreads(Object pool) {
    return pool instanceof ForkJoinPool forkJoin
        ? pool == REAL_COMMON_POOL || forkJoin.getPoolSize() > 0 || forkJoin.getStealCount() > 0
        : ((ThreadPoolExecutor) pool).getLargestPoolSize() > 0;
  }

  @Hook(
      kind = BEFORE,
      at = {POOL + ".addWorker(", FORK_JOIN + ".createWorker", FORK_JOIN + ".startDelayScheduler"})
  static void workerWanted(Object pool) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) scheduler.sponsor = homeOf(scheduler, pool);
  }

  @Hook(
      kind = AFTER,
      at = {POOL + ".addWorker(", FORK_JOIN + ".createWorker", FORK_JOIN + ".startDelayScheduler"})
  static void workerAdded() {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) scheduler.sponsor = null;
  }

  @Hook(kind = BEFORE, at = "java/util/Timer.sched(")
  static void timerUsed(Timer timer) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return;
    SimThread thread = SimThread.of((Thread) TIMER_THREAD.get(timer));
    if (thread == null || thread.scheduler != scheduler)
      throw scheduler.engine.escape(
          "used a java.util.Timer that was made outside this simulation",
          "Make it inside. If a library keeps it in a static field, use Host.startMain()");
  }

  /** JUnit sets a test's timeout on the test's thread, once the simulation is open. */
  @Hook(kind = BEFORE, at = SCHEDULED + ".schedule(Ljava/lang/Runnable")
  static @Nullable Future<?> testTimeout(
      ScheduledThreadPoolExecutor pool, @Nullable Runnable task, long delay, TimeUnit unit) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null || task == null || SimThread.current() != null) return null;
    if (!task.getClass().getName().startsWith("org.junit.")) return null;
    return scheduler.engine.outside(() -> pool.schedule(task, delay, unit));
  }

  @Hook(
      kind = RESULT,
      at = {FORK_JOIN + ".common", "java/util/concurrent/CompletableFuture.ASYNC_POOL"},
      inJdk = "java/util/concurrent/.*")
  static ForkJoinPool commonPool(ForkJoinPool real) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return real;
    return scheduler.life().own(ForkJoinPool.class, () -> new ForkJoinPool(Engine.PROCESSORS));
  }

  @Hook(kind = RESULT, at = "java/lang/Runtime.availableProcessors", inPrograms = PROCESSES)
  static int processors(int real) {
    return Engine.PROCESSORS;
  }
}

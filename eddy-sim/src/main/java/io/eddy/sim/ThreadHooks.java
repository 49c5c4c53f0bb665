package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.AFTER;
import static io.eddy.sim.agent.Hook.Kind.BEFORE;
import static io.eddy.sim.agent.Hook.Kind.INSTEAD;
import static io.eddy.sim.agent.Hook.Programs.ALL;

import io.eddy.sim.agent.Hook;
import io.eddy.sim.agent.ProcessLoader;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * Makes each thread that a simulation starts a {@link SimThread}. A platform thread never really
 * starts: a virtual one runs its code, and answers for it.
 */
final class ThreadHooks {
  private static final String FORK_JOIN = "ForkJoin|CompletableFuture|CountedCompleter";

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** These work for the JVM, whoever happens to start them. */
  private static final Set<String> SYSTEM_THREADS =
      Set.of("jdk.internal.misc.InnocuousThread", "jdk.internal.misc.CarrierThread");

  static {
    // Linking these runs code that will call the hooks, so it must be over by then.
    SimThread.of(Thread.ofVirtual().unstarted(() -> {}));
    SimThread.of(Thread.currentThread());
    Scheduler.current();
  }

  private ThreadHooks() {}

  @Hook(
      kind = INSTEAD,
      at = "java/lang/Thread.currentThread()",
      inJdk =
          "java/util/concurrent/(?!locks/LockSupport|ThreadLocalRandom|Structured|"
              + FORK_JOIN
              + ").*",
      inPrograms = ALL)
  static Thread currentThread() {
    SimThread thread = SimThread.current();
    return thread == null ? Thread.currentThread() : thread.visible;
  }

  /**
   * A test may run on a worker of a real pool, whose tasks the simulation must neither add to nor
   * run.
   */
  @Hook(
      kind = INSTEAD,
      at = "java/lang/Thread.currentThread()",
      inJdk = "java/util/concurrent/(" + FORK_JOIN + ").*")
  static Thread currentThreadForForkJoin() {
    Scheduler scheduler =
        Thread.currentThread() instanceof ForkJoinWorkerThread ? Scheduler.current() : null;
    return scheduler == null ? currentThread() : scheduler.testAsPlainThread;
  }

  @Hook(kind = INSTEAD, at = "java/lang/Thread.start0", inJdk = "java/lang/Thread")
  static void startPlatformThread(Thread thread) {
    Scheduler scheduler = adopterOf(thread);
    if (scheduler == null) {
      Jdk.reallyStart(thread);
      return;
    }
    Thread virtual = Thread.ofVirtual().name(thread.getName()).unstarted(thread);
    Jdk.handOver(thread, virtual);
    scheduler.adopt(thread, virtual);
    virtual.start();
  }

  /**
   * A new thread inherits this from the thread that makes it, and a stand-in is always a daemon.
   */
  @Hook(kind = INSTEAD, at = "java/lang/Thread.isDaemon", inJdk = "java/lang/Thread")
  static boolean isDaemon(Thread thread) {
    SimThread simulated = SimThread.of(thread);
    return (simulated != null && simulated.virtual == thread ? simulated.visible : thread)
        .isDaemon();
  }

  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.start(Ljdk")
  static void startVirtualThread(Thread thread) {
    // One that was made on a simulated thread has inherited that thread's link.
    SimThread linked = SimThread.of(thread);
    if (linked != null && linked.virtual == thread) return;
    Scheduler scheduler = thread.getState() == Thread.State.NEW ? adopterOf(thread) : null;
    if (scheduler != null) scheduler.adopt(thread, thread);
    else if (linked != null) Jdk.link(thread, Jdk.DEFAULT_SCHEDULER);
  }

  /** A shared class's initializer runs once, so what it starts has to outlive the simulation. */
  private static @Nullable Scheduler adopterOf(Thread thread) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null || SYSTEM_THREADS.contains(thread.getClass().getName())) return null;
    return isInitializingSharedClass() ? null : scheduler;
  }

  static boolean isInitializingSharedClass() {
    return STACK.walk(frames -> frames.anyMatch(ThreadHooks::initializesSharedClass));
  }

  private static boolean initializesSharedClass(StackWalker.StackFrame frame) {
    return frame.getMethodName().equals("<clinit>")
        && !(frame.getDeclaringClass().getClassLoader() instanceof ProcessLoader);
  }

  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.run(Ljava")
  static void threadBegins() {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) scheduler.engine.claimThread();
  }

  /** Without a handler of the program's own, this is like an exception that escapes a task. */
  @Hook(kind = BEFORE, at = "java/lang/Thread.dispatchUncaughtException")
  static boolean threadThrew(Thread thread, Throwable thrown) {
    SimThread simulated = SimThread.of(thread);
    if (simulated == null) return false;
    if (simulated.isDoomed()) return true;
    Thread.UncaughtExceptionHandler handler = simulated.visible.getUncaughtExceptionHandler();
    boolean isHandled = handler != null && handler.getClass() != ThreadGroup.class;
    simulated.scheduler.engine.threadThrew(simulated, thrown, isHandled);
    if (isHandled) handler.uncaughtException(simulated.visible, thrown);
    return true;
  }

  // What is asked of a platform thread goes to the virtual one. The latter overrides most of these.

  private static @Nullable Thread standInFor(Thread thread) {
    SimThread simulated = thread.isVirtual() ? null : SimThread.of(thread);
    return simulated == null ? null : simulated.virtual;
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.interrupt()")
  static boolean interrupt(Thread thread) {
    Thread virtual = standInFor(thread);
    if (virtual != null) virtual.interrupt();
    Scheduler carried = Scheduler.openOn(thread);
    if (carried != null) carried.testWasInterrupted = true;
    if (carried != null && thread != carried.testThread) carried.testThread.interrupt();
    return virtual != null;
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.isInterrupted()")
  static @Nullable Boolean isInterrupted(Thread thread) {
    Thread virtual = standInFor(thread);
    return virtual == null ? null : virtual.isInterrupted();
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.alive()")
  static @Nullable Boolean isAlive(Thread thread) {
    Thread virtual = standInFor(thread);
    return virtual == null ? null : virtual.isAlive();
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.join(J)")
  static boolean join(Thread thread, long millis) throws InterruptedException {
    Thread virtual = standInFor(thread);
    if (virtual != null) virtual.join(millis);
    return virtual != null;
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.getState()")
  static Thread.@Nullable State stateOf(Thread thread) {
    SimThread simulated = SimThread.of(thread);
    return simulated == null ? null : simulated.waitingState();
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.threadState()")
  static Thread.@Nullable State platformStateOf(Thread thread) {
    Thread virtual = standInFor(thread);
    return virtual == null ? null : virtual.getState();
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.getStackTrace()")
  static StackTraceElement @Nullable [] stackOf(Thread thread) {
    Thread virtual = standInFor(thread);
    return virtual == null ? null : virtual.getStackTrace();
  }

  /** The JDK's own classes, such as ServiceLoader, ask the virtual thread. */
  @Hook(kind = AFTER, at = "java/lang/Thread.setContextClassLoader")
  static void contextLoaderChanged(Thread thread) {
    Thread virtual = standInFor(thread);
    if (virtual != null) virtual.setContextClassLoader(thread.getContextClassLoader());
  }
}

package io.eddy.sim;

import static io.eddy.sim.agent.Internals.call;
import static io.eddy.sim.agent.Internals.field;
import static io.eddy.sim.agent.Internals.method;
import static io.eddy.sim.agent.Internals.type;
import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The private parts of the JDK's threads that the {@link Scheduler} needs. */
final class Jdk {
  private static final Class<?> VIRTUAL = type("java.lang.VirtualThread");
  private static final Class<?> UNSAFE = type("jdk.internal.misc.Unsafe");
  private static final Object THE_UNSAFE = requireNonNull(call(method(UNSAFE, "getUnsafe")));

  private static final VarHandle SCHEDULER = field(VIRTUAL, "scheduler");
  private static final VarHandle ON_WAITING_LIST = field(VIRTUAL, "onWaitingList");
  private static final VarHandle PARK_BLOCKER = field(Thread.class, "parkBlocker");
  private static final VarHandle INHERITED = field(Thread.class, "inheritableThreadLocals");
  private static final VarHandle CONTAINER = field(Thread.class, "container");
  private static final VarHandle HOLDER = field(Thread.class, "holder");
  private static final VarHandle STATUS =
      field(type("java.lang.Thread$FieldHolder"), "threadStatus");

  private static final MethodHandle PARK =
      method(UNSAFE, "park", boolean.class, long.class).bindTo(THE_UNSAFE);
  private static final MethodHandle UNPARK =
      method(UNSAFE, "unpark", Object.class).bindTo(THE_UNSAFE);
  private static final MethodHandle UNMOUNT =
      method(VIRTUAL, "tryYield").asType(MethodType.methodType(void.class, Thread.class));
  private static final MethodHandle YIELD = method(Thread.class, "yield0");
  private static final MethodHandle START = method(Thread.class, "start0");
  private static final MethodHandle EXIT = method(Thread.class, "exit");
  private static final MethodHandle UNTRACK =
      method(type("jdk.internal.vm.ThreadContainer"), "remove", Thread.class);

  static final Executor DEFAULT_SCHEDULER =
      (Executor) requireNonNull(call(method(VIRTUAL, "defaultScheduler")));

  /** JVMTI_THREAD_STATE_ALIVE. */
  private static final int ALIVE = 1;

  private Jdk() {}

  /**
   * Where a thread keeps its {@link SimThread}. That is a virtual thread's scheduler, and the
   * blocker of a platform thread, which never really starts and so never parks.
   */
  static @Nullable Object linkOf(Thread thread) {
    return thread.isVirtual() ? (Object) SCHEDULER.get(thread) : (Object) PARK_BLOCKER.get(thread);
  }

  static void link(Thread thread, Executor target) {
    if (thread.isVirtual()) SCHEDULER.set(thread, target);
    else PARK_BLOCKER.set(thread, (Object) target);
  }

  /** Marks a platform thread as started, and gives what it inherited to its stand-in. */
  static void handOver(Thread platform, Thread virtual) {
    STATUS.setVolatile((Object) HOLDER.get(platform), ALIVE);
    INHERITED.set(virtual, (Object) INHERITED.get(platform));
    virtual.setContextClassLoader(platform.getContextClassLoader());
    if (platform.isInterrupted()) virtual.interrupt();
  }

  /** Whether the JVM is about to tell a virtual thread that its monitor is free. */
  static boolean isOnWaitingList(Thread virtual) {
    return (boolean) ON_WAITING_LIST.getVolatile(virtual);
  }

  /** Whether the calling virtual thread cannot leave its carrier. */
  static boolean isPinned() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames.anyMatch(
                frame -> frame.isNativeMethod() || frame.getMethodName().equals("<clinit>")));
  }

  /** Lets the collector have a virtual thread that will never end. */
  static void untrack(Thread virtual) {
    call(UNTRACK, (Object) CONTAINER.get(virtual), virtual);
  }

  static void reallyStart(Thread platform) {
    call(START, platform);
  }

  static void exit(Thread platform) {
    call(EXIT, platform);
  }

  /** Lets other real threads run, even if the caller is a virtual thread. */
  static void reallyYield() {
    call(YIELD);
  }

  static void reallyPark(boolean isAbsolute, long time) {
    try {
      PARK.invokeExact(isAbsolute, time);
    } catch (Throwable thrown) {
      throw Throwables.sneak(thrown);
    }
  }

  static void reallyUnpark(Object platform) {
    try {
      UNPARK.invokeExact(platform);
    } catch (Throwable thrown) {
      throw Throwables.sneak(thrown);
    }
  }

  /** Returns from the continuation of the calling virtual thread, unless that is pinned. */
  static void unmount(Thread virtual) {
    try {
      UNMOUNT.invokeExact(virtual);
    } catch (Throwable thrown) {
      throw Throwables.sneak(thrown);
    }
  }
}

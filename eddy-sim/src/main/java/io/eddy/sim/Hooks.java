package io.eddy.sim;

import io.eddy.sim.agent.Agent;
import io.eddy.util.concurrent.Ticker;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Installs the agent, once for each JVM. Each hook asks whether its caller is in a simulation, and
 * if not does what the JDK would have done. The simulator's own classes are not patched, so here
 * {@code Thread.currentThread()} and {@code System.nanoTime()} are the real ones.
 */
final class Hooks {
  /** The JDK's classes that keep time for programs, and not for the JVM or its class loaders. */
  static final String TIMEKEEPERS =
      "java/util/(?!zip|jar).*|java/(time|text)/.*|(javax?|sun)/security/.*|sun/util/.*";

  private static @Nullable Agent agent;
  private static @Nullable Throwable failure;

  private Hooks() {}

  /** Any thread may call it. */
  @SuppressWarnings("StaticAssignmentOfThrowable") // Half an installation cannot be tried again.
  static synchronized Agent install() {
    if (agent == null && failure == null) {
      try {
        Ticker.systemTicker().nanoTime(); // Its origin must be a real time.
        agent =
            Agent.install(
                MethodHandles.lookup(),
                List.of(
                    ThreadHooks.class,
                    WaitHooks.class,
                    ClockHooks.class,
                    PoolHooks.class,
                    FutureHooks.class,
                    RandomHooks.class,
                    TlsHooks.class,
                    EscapeHooks.class));
        Rescuer.start();
        Watchdog.start();
      } catch (Exception | LinkageError cause) {
        failure = cause;
      }
    }
    if (agent == null)
      throw new IllegalStateException(
          "The simulator could not install its agent. Start the JVM with"
              + " -XX:+EnableDynamicAgentLoading, or with -javaagent: and the simulator's jar. To do"
              + " without it, use -Deddy.agent=false.",
          failure);
    return agent;
  }

  /** Throws if some class could not be patched, since a run may then have used the real JDK. */
  static void verify() {
    install().verify();
  }
}

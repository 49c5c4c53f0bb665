package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.AFTER;
import static io.eddy.sim.agent.Hook.Kind.BEFORE;

import io.eddy.sim.agent.Hook;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** Judges the exceptions that the JDK's futures take, since nobody may ever ask for the result. */
final class FutureHooks {
  private FutureHooks() {}

  @Hook(
      kind = BEFORE,
      at = {
        "java/util/concurrent/FutureTask.setException",
        "java/util/concurrent/ForkJoinTask.trySetThrown"
      })
  static void taskFailed(Object task, @Nullable Throwable thrown) {
    // An exception ends a periodic task without a word, so its future does not count as a handler.
    judge(thrown, !(task instanceof RunnableScheduledFuture<?> timer && timer.isPeriodic()));
  }

  @Hook(kind = AFTER, at = "java/util/concurrent/CompletableFuture$AltResult.<init>")
  static void stageFailed(Object result, @Nullable Throwable thrown) {
    judge(thrown, true);
  }

  private static void judge(@Nullable Throwable thrown, boolean isPassedOn) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null && thrown != null) scheduler.engine.strictness.judge(thrown, isPassedOn);
  }
}

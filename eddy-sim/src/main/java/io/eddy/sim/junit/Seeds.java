package io.eddy.sim.junit;

import io.eddy.sim.Run;
import io.eddy.sim.Runs;
import io.eddy.sim.Search;
import io.eddy.sim.SimulationFailure;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.platform.commons.support.AnnotationSupport;

/** Makes each run of a {@link Simulate} test's search an invocation of that test. */
final class Seeds implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), Simulate.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    boolean concurrent = isConcurrent(context);
    Search search = searchFor(context).threads(concurrent ? parallelism() : 1);
    var invocations = new Invocations(search.start(), context, concurrent);
    return Stream.<TestTemplateInvocationContext>iterate(
        invocations.after(null), Objects::nonNull, last -> invocations.after((SeedRun) last));
  }

  private static Search searchFor(ExtensionContext context) {
    Simulate settings =
        AnnotationSupport.findAnnotation(context.getTestMethod(), Simulate.class).orElseThrow();
    var search = new Search();
    Optional<Long> seeds = number(context, "eddy.seeds");
    long seconds =
        number(context, "eddy.seconds").orElse(seeds.isPresent() ? 0L : settings.seconds());
    if (seconds != 0) search.lasting(Duration.ofSeconds(seconds));
    if (seconds == 0 || seeds.isPresent()) search.seeds(seeds.orElse((long) settings.seeds()));
    if (settings.twice()) search.twice();
    if (!settings.agent()) search.withoutAgent();
    number(context, "eddy.shrinkSeconds").map(Duration::ofSeconds).ifPresent(search::shrinkingFor);
    Optional<Long> seed = number(context, "eddy.seed");
    Optional<String> faults = context.getConfigurationParameter("eddy.faults");
    if (faults.isPresent() && seed.isEmpty())
      throw new ExtensionConfigurationException(
          "eddy.faults needs the eddy.seed that it came with");
    seed.ifPresent(only -> search.replay(only, faults.orElse(null)));
    return search;
  }

  private static Optional<Long> number(ExtensionContext context, String name) {
    return context.getConfigurationParameter(name, Long::valueOf);
  }

  private static boolean isConcurrent(ExtensionContext context) {
    return context.getExecutionMode() == ExecutionMode.CONCURRENT
        && context
            .getConfigurationParameter("junit.jupiter.execution.parallel.enabled", Boolean::valueOf)
            .orElse(false);
  }

  /** Only a fork-join pool replaces the thread that waits here for runs to finish. */
  private static int parallelism() {
    if (ForkJoinTask.inForkJoinPool()) return ForkJoinTask.getPool().getParallelism();
    throw new ExtensionConfigurationException(
        "Concurrent seeds need JUnit's fork-join executor. Choose it, or give this test"
            + " @Execution(SAME_THREAD).");
  }

  private static final class Invocations implements ForkJoinPool.ManagedBlocker {
    private final Runs runs;
    private final ExtensionContext context;
    private final boolean concurrent;
    private @Nullable Run next;

    Invocations(Runs runs, ExtensionContext context, boolean concurrent) {
      this.runs = runs;
      this.context = context;
      this.concurrent = concurrent;
    }

    @Nullable SeedRun after(@Nullable SeedRun last) {
      // JUnit tells nobody of an invocation that it has filtered out.
      if (last != null && !(concurrent && last.isAccepted())) last.finish();
      try {
        ForkJoinPool.managedBlock(this);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new SimulationFailure("The search was interrupted", interrupted);
      }
      if (next != null) return new SeedRun(runs, next);
      runs.checkReached();
      Search.Result result = runs.result();
      if (!result.reached().isEmpty())
        System.out.println(context.getRequiredTestMethod().getName() + ": " + result);
      return null;
    }

    @Override
    public boolean block() throws InterruptedException {
      next = runs.next();
      return true;
    }

    @Override
    public boolean isReleasable() {
      return false;
    }
  }
}

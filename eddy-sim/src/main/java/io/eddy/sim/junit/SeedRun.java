package io.eddy.sim.junit;

import static java.util.Objects.requireNonNull;

import io.eddy.sim.Run;
import io.eddy.sim.Runs;
import io.eddy.sim.Search;
import io.eddy.sim.Simulation;
import io.eddy.util.internal.Throwables;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestWatcher;
import org.opentest4j.TestAbortedException;

/** One run of a test on one seed. The simulation is open from before each to after each. */
final class SeedRun
    implements TestTemplateInvocationContext,
        BeforeEachCallback,
        AfterEachCallback,
        ParameterResolver,
        InvocationInterceptor,
        TestWatcher {
  private final Runs runs;
  private final Run run;
  private @Nullable Simulation simulation;
  private boolean accepted;
  private boolean reported;

  SeedRun(Runs runs, Run run) {
    this.runs = runs;
    this.run = run;
  }

  /** Whether JUnit is going to execute it, in which case it has asked for its name. */
  boolean isAccepted() {
    return accepted;
  }

  @Override
  public String getDisplayName(int index) {
    accepted = true;
    return switch (run.purpose()) {
      case SEED -> "seed " + run.seed();
      case AGAIN -> "seed " + run.seed() + " again";
      case SHRINKING -> "shrinking";
      case SHRUNK -> "shrunk";
    };
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    simulation = run.open();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Simulation.class;
  }

  @Override
  public Simulation resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return requireNonNull(simulation, "A Simulation can be given to methods, not constructors");
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<@Nullable Void> method,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    report(method, context);
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<@Nullable Void> method,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    report(method, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<@Nullable Void> test,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    report(test, context);
  }

  private void report(Invocation<@Nullable Void> code, ExtensionContext context) throws Throwable {
    try {
      code.proceed();
    } catch (TestAbortedException skipped) {
      throw skipped;
    } catch (Throwable cause) {
      throw reportOf(run.failed(cause), cause, requireNonNull(simulation), context);
    }
  }

  private Throwable reportOf(
      Search.Failure first, Throwable cause, Simulation failed, ExtensionContext context) {
    boolean isFirst = !reported;
    reported = true;
    if (run.purpose() == Run.Purpose.SHRINKING) return new Shrinking();
    if (isFirst) first.log().forEach(System.err::println);
    return FailureReport.of(runs, run, failed, context, cause);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Simulation ended = simulation;
    simulation = null;
    Search.Failure failure = run.close();
    if (failure != null && ended != null && !reported)
      throw Throwables.sneak(reportOf(failure, failure.cause(), ended, context));
    if (run.purpose() == Run.Purpose.SHRINKING && !reported) throw new Shrinking();
  }

  /** Keeps a run from counting as a pass or as a failure. */
  private static final class Shrinking extends TestAbortedException {
    private static final long serialVersionUID = 1;

    Shrinking() {
      super("This run only served to shrink a failure");
      setStackTrace(new StackTraceElement[0]);
    }
  }

  void finish() {
    run.finish();
  }

  @Override
  public void testSuccessful(ExtensionContext context) {
    finish();
  }

  @Override
  public void testFailed(ExtensionContext context, @Nullable Throwable cause) {
    if (cause != null) run.failed(cause); // A constructor or another extension may have thrown.
    finish();
  }

  @Override
  public void testAborted(ExtensionContext context, @Nullable Throwable cause) {
    finish();
  }

  @Override
  public void testDisabled(ExtensionContext context, Optional<String> reason) {
    finish();
  }
}

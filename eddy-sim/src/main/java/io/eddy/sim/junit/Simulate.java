package io.eddy.sim.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once for each seed, with a {@link io.eddy.sim.Simulation} as its parameter. It stops
 * at the first seed that fails, says how to replay it, prints its log and writes its timeline. Then
 * it shrinks the failure, in runs that count as skipped, and reports the smallest in the same way.
 * Seeds run on several cores where JUnit runs the test concurrently.
 *
 * <p>These system properties, or JUnit configuration parameters, apply to every such test:
 *
 * <ul>
 *   <li>{@code eddy.seed=N} runs that seed alone, and {@code eddy.faults} gives it a shrunk
 *       failure's faults.
 *   <li>{@code eddy.seeds=N} changes how many seeds run.
 *   <li>{@code eddy.seconds=N} runs seeds for that long instead.
 *   <li>{@code eddy.shrinkSeconds=N} changes the most time to spend on shrinking from 20 s.
 *   <li>{@code eddy.timelines=DIR} moves the pages from {@code target/simulations}.
 * </ul>
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(Seeds.class)
public @interface Simulate {
  /** The seeds run from 1 to this. */
  int seeds() default 100;

  /** If positive, seeds run for this many real seconds, however many that is. */
  int seconds() default 0;

  /** Whether to run each seed twice, and fail if the two runs differ. */
  boolean twice() default false;

  /**
   * Whether the JDK's threads, clocks and random numbers are virtual too. A test whose programs use
   * only Eddy's loops, executors and timers runs faster without that.
   */
  boolean agent() default true;
}

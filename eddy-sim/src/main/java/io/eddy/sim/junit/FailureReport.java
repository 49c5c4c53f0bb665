package io.eddy.sim.junit;

import io.eddy.sim.Run;
import io.eddy.sim.Runs;
import io.eddy.sim.Simulation;
import io.eddy.sim.SimulationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Tells which seed failed, how to replay it, and where its timeline is. */
final class FailureReport {
  private FailureReport() {}

  static SimulationFailure of(
      Runs runs, Run run, Simulation simulation, ExtensionContext context, Throwable cause) {
    long seed = simulation.seed();
    String type = context.getRequiredTestClass().getName();
    String method = context.getRequiredTestMethod().getName();
    boolean isShrunk = run.purpose() == Run.Purpose.SHRUNK;
    String script = run.script();
    String report =
        cause
            + "\nReplay: "
            + command(type + "#" + method, seed)
            + ("false".equals(System.getProperty("eddy.agent")) ? " -Deddy.agent=false" : "")
            + (script == null ? "" : " -Deddy.faults=" + script);
    Path page =
        Path.of(context.getConfigurationParameter("eddy.timelines").orElse("target/simulations"))
            .resolve(type + "." + method + "-" + seed + (script == null ? "" : "-shrunk") + ".html")
            .toAbsolutePath();
    try {
      simulation.writeTimeline(page, method + ", seed " + seed, report);
      report += "\nTimeline: " + page.toUri();
    } catch (IOException unwritable) {
      report += "\nThe timeline could not be written: " + unwritable;
    }
    String heading =
        isShrunk ? "Shrunk to " + runs.describeShrunk() + "\n" : "Seed " + seed + " failed: ";
    return new SimulationFailure(heading + report, cause);
  }

  /**
   * Maven runs a module's tests in its directory, but must be started above it to build the rest.
   */
  private static String command(String test, long seed) {
    Path directory = Path.of("").toAbsolutePath();
    String module =
        Files.exists(directory.resolveSibling("pom.xml"))
            ? " -pl "
                + quoted("" + directory.getFileName())
                + " -am -Dsurefire.failIfNoSpecifiedTests=false"
            : "";
    return "mvn test" + module + " -Dtest=" + quoted(test) + " -Deddy.seed=" + seed;
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}

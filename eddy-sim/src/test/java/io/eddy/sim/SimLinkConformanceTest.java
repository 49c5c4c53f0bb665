package io.eddy.sim;

import io.eddy.internal.driver.Driver;
import io.eddy.testkit.LinkConformance;
import java.time.Duration;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the suite for links that the real drivers pass. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4})
class SimLinkConformanceTest extends LinkConformance {
  @Parameter long seed;
  private Simulation sim;
  private SimDriver driver;
  private int events;

  private final class Deliverer implements Runner.Body {
    @Override
    public long takeTurn() {
      events += driver.await(0);
      driver.deliver();
      return driver.await(0) > 0 ? 0 : Long.MAX_VALUE;
    }

    @Override
    public void checkUsable() {}

    @Override
    public void runOn(Thread thread) {}

    @Override
    public boolean isTerminated() {
      return false;
    }
  }

  @Override
  protected Driver openDriver() {
    sim = Simulation.withoutAgent(seed);
    driver = new SimDriver(new Runner(sim.host("host").life(), "loop", Runnable::run));
    driver.runner.adopt(new Deliverer());
    return driver;
  }

  @Override
  protected int turn() {
    events = 0;
    sim.runFor(Duration.ofMillis(1));
    return events;
  }

  @Override
  protected void closeDriver() {
    sim.close();
  }
}

import org.jspecify.annotations.NullMarked;

/** A seeded, faulty, virtual network for unchanged Eddy programs. */
@NullMarked
module io.eddy.sim {
  requires transitive io.eddy.core;
  requires java.instrument;
  requires java.logging;
  requires java.management;
  requires jdk.attach;
  requires static org.junit.jupiter.api;

  exports io.eddy.sim;
  exports io.eddy.sim.junit;
  exports io.eddy.sim.agent to
      java.instrument;

  opens io.eddy.sim.junit to
      org.junit.platform.commons;
}

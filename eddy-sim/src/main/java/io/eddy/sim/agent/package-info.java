/**
 * Not API. Patches the running JVM so that it calls the simulator's {@link io.eddy.sim.agent.Hook}
 * methods. It knows nothing of simulations.
 */
package io.eddy.sim.agent;

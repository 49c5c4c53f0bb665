/**
 * Deterministic simulation. Start with {@link io.eddy.sim.Simulation}.
 *
 * <p>The thread that opened a simulation owns all of it. A run must depend on its seed alone, so
 * nothing that decides its events reads a real clock or walks a collection in hash order.
 */
package io.eddy.sim;

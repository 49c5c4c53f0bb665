/**
 * A file system in memory that knows what has not been forced, and so what a crash may lose. It is
 * not API, and it knows the simulation only as a {@link io.eddy.sim.disk.Disk.Machine}.
 */
package io.eddy.sim.disk;

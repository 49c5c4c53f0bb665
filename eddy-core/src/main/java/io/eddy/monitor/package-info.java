/**
 * Figures and incidents from the process's running loops. Start at {@link Monitor}: ask it for each
 * loop's {@link LoopStats}, or add an {@link Observer} to hear of each {@link Incident}, such as a
 * blocked loop or a leaked buffer.
 */
package io.eddy.monitor;

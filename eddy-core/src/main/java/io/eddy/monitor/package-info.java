/**
 * Figures and incidents from the process's running loops. Start at {@link io.eddy.monitor.Monitor}.
 */
package io.eddy.monitor;

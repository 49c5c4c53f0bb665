/** Carries incidents and figures to observers and to the flight recorder. */
package io.eddy.internal.monitor;

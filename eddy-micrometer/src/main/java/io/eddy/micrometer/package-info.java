/** Eddy's figures as Micrometer meters. Start at {@link io.eddy.micrometer.EddyMetrics}. */
package io.eddy.micrometer;

/**
 * Eddy's figures as Micrometer meters, whose names start with {@code eddy.}: each loop's load,
 * pooled memory, and incidents such as blocked loops and leaks. Bind one {@link EddyMetrics} to
 * your registry.
 */
package io.eddy.micrometer;

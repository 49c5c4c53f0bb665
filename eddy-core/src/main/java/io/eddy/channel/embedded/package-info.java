/**
 * Tests handlers without a socket or a thread. An {@link EmbeddedChannel} lets a test feed a
 * pipeline, read what comes out of either end, and move the clock.
 */
package io.eddy.channel.embedded;

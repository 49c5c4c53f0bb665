/**
 * Channels that pass objects within one JVM, with no socket. Bind a {@link LocalServerChannel} to a
 * {@link LocalAddress}, and connect a {@link LocalChannel} to it, with the usual bootstraps. They
 * run on any loop, and the reader gets the very object that was written.
 */
package io.eddy.channel.local;

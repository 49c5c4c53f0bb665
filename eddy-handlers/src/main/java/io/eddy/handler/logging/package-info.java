/**
 * Shows what passes through a pipeline. Add a {@link LoggingHandler} first to see the bytes on the
 * wire, or after a decoder to see its messages.
 */
package io.eddy.handler.logging;

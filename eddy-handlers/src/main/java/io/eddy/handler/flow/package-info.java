/**
 * Paces the messages that reach a handler. With auto-read off, one {@code read()} can still make a
 * decoder yield many messages; a {@link FlowControlHandler} after it passes them on one at a time.
 */
package io.eddy.handler.flow;

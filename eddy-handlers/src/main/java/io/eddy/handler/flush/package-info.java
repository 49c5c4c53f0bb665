/**
 * Joins flushes before they reach other handlers. Channels join flushes by themselves, so {@link
 * FlushConsolidationHandler} helps only with a handler, such as TLS, that does work for each one.
 */
package io.eddy.handler.flush;

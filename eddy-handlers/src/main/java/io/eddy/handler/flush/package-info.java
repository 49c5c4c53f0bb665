/** Joins flushes before they reach other handlers. */
package io.eddy.handler.flush;

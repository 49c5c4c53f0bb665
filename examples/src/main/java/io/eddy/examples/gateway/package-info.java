/**
 * An HTTP gateway. A {@code ClientConnection} runs one {@code Exchange} at a time, which makes one
 * {@code UpstreamCall}. Each loop has its own pool, so both sides of an exchange share a thread.
 */
@org.jspecify.annotations.NullMarked
package io.eddy.examples.gateway;

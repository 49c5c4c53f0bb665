/**
 * Flow control for every kind of channel: the queue of writes, demand for input, the budget's
 * pauses and evictions, and closing after a send. It knows no socket. Not API.
 *
 * <p>A kind of channel extends {@code FlowChannel} and supplies a {@code Conduit}. Handlers see
 * only {@code Flow}. The parts depend one way, and report upwards through abstract methods:
 *
 * <pre>
 * FlowChannel                       a write from top to bottom; closing; eviction
 * Inbox  Sender  Backpressure       when to read, when to send, whom to pause
 * QueuedChannel  TransitWrite       writability; writes from other threads
 * Outbox  Charge                    the queue; the cost of a message that waits anywhere else
 * Backlog  ProgressWatch            one channel's byte counts; one timeout
 * </pre>
 *
 * <p>The channel's loop owns every field that is not volatile, unless its class says otherwise.
 */
package io.eddy.internal.flow;

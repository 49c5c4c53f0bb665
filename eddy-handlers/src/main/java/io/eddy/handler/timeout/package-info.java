/**
 * Notices channels that have gone quiet. {@link ReadTimeoutHandler} and {@link WriteTimeoutHandler}
 * close the channel. {@link IdleStateHandler} only fires an event, to which you might respond with
 * a heartbeat. All follow the clock of the handler's executor, so tests can move it.
 */
package io.eddy.handler.timeout;

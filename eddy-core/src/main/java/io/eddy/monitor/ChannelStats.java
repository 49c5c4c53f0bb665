package io.eddy.monitor;

/**
 * One channel's queue of writes. Immutable.
 *
 * @param channel its id and addresses, as its {@code toString()} gives them
 * @param stalled whether its peer has stopped reading
 * @param paused whether Eddy keeps it from reading
 */
public record ChannelStats(
    String loop, String channel, long queuedBytes, boolean stalled, boolean paused) {}

package io.eddy.channel.group;

import io.eddy.util.concurrent.GenericFutureListener;

/** A listener for a {@link ChannelGroupFuture}. It runs on the group's executor. */
@FunctionalInterface
public interface ChannelGroupFutureListener extends GenericFutureListener<ChannelGroupFuture> {}

package io.eddy.channel;

import io.eddy.util.concurrent.GenericProgressiveFutureListener;

/** Hears of a write's progress and of its end, on the future's executor. */
public interface ChannelProgressiveFutureListener
    extends GenericProgressiveFutureListener<ChannelProgressiveFuture> {}

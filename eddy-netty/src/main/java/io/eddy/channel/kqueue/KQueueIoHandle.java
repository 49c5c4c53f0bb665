package io.eddy.channel.kqueue;

import io.eddy.channel.IoHandle;

/** Stands for the channels of this package. */
public interface KQueueIoHandle extends IoHandle {}

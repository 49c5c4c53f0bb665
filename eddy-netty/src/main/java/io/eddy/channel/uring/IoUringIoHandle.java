package io.eddy.channel.uring;

import io.eddy.channel.IoHandle;

/** Stands for the channels of this package. */
public interface IoUringIoHandle extends IoHandle {}

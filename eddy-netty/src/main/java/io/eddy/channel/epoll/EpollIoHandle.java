package io.eddy.channel.epoll;

import io.eddy.channel.IoHandle;

/** Stands for the channels of this package. */
public interface EpollIoHandle extends IoHandle {}

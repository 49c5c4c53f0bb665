package io.eddy.channel.nio;

import io.eddy.channel.IoHandle;

/** Stands for the channels of this package. */
public interface NioIoHandle extends IoHandle {}

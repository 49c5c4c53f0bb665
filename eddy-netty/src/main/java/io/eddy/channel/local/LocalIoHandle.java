package io.eddy.channel.local;

import io.eddy.channel.IoHandle;

/** Stands for the channels of this package. */
public interface LocalIoHandle extends IoHandle {}

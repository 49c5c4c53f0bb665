package io.eddy.channel;

/** A channel whose inbound messages are the channels that it accepts. Any thread may call it. */
public interface ServerChannel extends Channel {}

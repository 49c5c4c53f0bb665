package io.eddy.channel;

/** Names a kind of channel, for {@code IoEventLoopGroup.isCompatible}. */
public interface IoHandle {}

package io.eddy.channel;

/** A name for the signature of {@link AbstractChannel#doWrite}. It has no instances. */
public final class ChannelOutboundBuffer {
  private ChannelOutboundBuffer() {}
}

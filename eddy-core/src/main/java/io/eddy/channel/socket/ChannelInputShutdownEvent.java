package io.eddy.channel.socket;

/** The user event for the end of input, when half-closure is allowed. Immutable. */
public final class ChannelInputShutdownEvent {
  public static final ChannelInputShutdownEvent INSTANCE = new ChannelInputShutdownEvent();

  private ChannelInputShutdownEvent() {}
}

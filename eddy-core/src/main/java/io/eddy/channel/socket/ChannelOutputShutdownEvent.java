package io.eddy.channel.socket;

/** The user event for a channel whose output has been shut down. Immutable. */
public final class ChannelOutputShutdownEvent {
  public static final ChannelOutputShutdownEvent INSTANCE = new ChannelOutputShutdownEvent();

  private ChannelOutputShutdownEvent() {}
}

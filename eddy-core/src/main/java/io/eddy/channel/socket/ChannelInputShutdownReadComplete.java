package io.eddy.channel.socket;

/**
 * The user event that follows {@link ChannelInputShutdownEvent}: all input has been delivered.
 * Immutable.
 */
public final class ChannelInputShutdownReadComplete {
  public static final ChannelInputShutdownReadComplete INSTANCE =
      new ChannelInputShutdownReadComplete();

  private ChannelInputShutdownReadComplete() {}
}

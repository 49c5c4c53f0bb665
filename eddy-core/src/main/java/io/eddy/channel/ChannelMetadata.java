package io.eddy.channel;

/** What holds for every channel of a kind. Immutable. */
public final class ChannelMetadata {
  private final boolean hasDisconnect;

  public ChannelMetadata(boolean hasDisconnect) {
    this.hasDisconnect = hasDisconnect;
  }

  /** Whether a channel stays open after {@code disconnect()}. */
  public boolean hasDisconnect() {
    return hasDisconnect;
  }
}

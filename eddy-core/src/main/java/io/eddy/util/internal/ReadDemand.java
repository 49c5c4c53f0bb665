package io.eddy.util.internal;

/** How much input a channel wants from its transport. */
public enum ReadDemand {
  /** Nothing: the channel is not connected, or its input has ended. */
  NONE,

  /** No data, but word that the peer has gone. */
  HANG_UP,

  /** One message at a time, with none read ahead. */
  ONE,

  /** Whatever arrives. */
  ALL;

  public boolean wantsData() {
    return this == ONE || this == ALL;
  }
}

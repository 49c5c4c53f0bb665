package io.eddy.channel;

import java.io.Serializable;

/** Identifies a channel within this process. Immutable. */
public interface ChannelId extends Serializable, Comparable<ChannelId> {
  /** Eight hex digits, for logs. They repeat after about four billion channels. */
  String asShortText();

  /** Text that no other channel of this process has. */
  String asLongText();
}

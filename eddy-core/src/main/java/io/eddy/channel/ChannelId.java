package io.eddy.channel;

import java.io.Serializable;

/**
 * Tells channels apart: the long text within the process, the short text nearly always. Immutable.
 */
public interface ChannelId extends Serializable, Comparable<ChannelId> {
  String asShortText();

  String asLongText();
}

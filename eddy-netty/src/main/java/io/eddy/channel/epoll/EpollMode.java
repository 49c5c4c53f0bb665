package io.eddy.channel.epoll;

/** Accepted, and makes no difference: Eddy reads as the channel asks in either. */
public enum EpollMode {
  EDGE_TRIGGERED,
  LEVEL_TRIGGERED
}

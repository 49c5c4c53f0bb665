package io.eddy.channel;

/** Makes the channels of a bootstrap. It runs on the thread that binds, connects or registers. */
@FunctionalInterface
public interface ChannelFactory<T extends Channel> {
  /**
   * Returns a new channel that is not yet registered. What it throws fails the bootstrap's future.
   */
  T newChannel();
}

package io.eddy.bootstrap;

import io.eddy.channel.Channel;

/** The older name of {@link io.eddy.channel.ChannelFactory}. */
public interface ChannelFactory<T extends Channel> {
  T newChannel();
}

package io.eddy.bootstrap;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.Channel;

/** Takes a factory under its older name. */
@AddsTo(AbstractBootstrap.class)
final class AbstractBootstrapAdditions<B extends AbstractBootstrap<B, C>, C extends Channel> {
  private AbstractBootstrapAdditions() {}

  @SuppressWarnings("unchecked")
  public B channelFactory(ChannelFactory<? extends C> factory) {
    return ((AbstractBootstrap<B, C>) (Object) this).channelFactory(factory::newChannel);
  }
}

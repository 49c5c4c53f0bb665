package io.eddy.bootstrap;

import org.jspecify.annotations.Nullable;

/**
 * Gives the factory under its older name. In the class itself, a second method that differed only
 * in its result would be ambiguous to a compiler.
 */
interface OlderFactoryGetter {
  default @Nullable ChannelFactory<?> channelFactory() {
    return (ChannelFactory<?>) ((AbstractBootstrapConfig<?, ?>) this).channelFactory();
  }
}

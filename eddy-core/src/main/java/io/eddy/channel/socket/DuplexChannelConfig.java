package io.eddy.channel.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelOption;

/** The options of a {@link DuplexChannel}. Any thread may call it. */
public interface DuplexChannelConfig extends ChannelConfig {

  default boolean isAllowHalfClosure() {
    return requireNonNull(getOption(ChannelOption.ALLOW_HALF_CLOSURE));
  }

  /** Sets {@link ChannelOption#ALLOW_HALF_CLOSURE}. */
  default DuplexChannelConfig setAllowHalfClosure(boolean value) {
    setOption(ChannelOption.ALLOW_HALF_CLOSURE, value);
    return this;
  }

  // The rest only narrow the return type, for chained calls.

  @Override
  default DuplexChannelConfig setAutoRead(boolean value) {
    setOption(ChannelOption.AUTO_READ, value);
    return this;
  }
}

package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.local.LocalChannel;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.pipeline.Config;

/** The options of an {@link AbstractChannel}. Any thread may call it. */
public class DefaultChannelConfig extends Config {
  // Hides the superclass's field, since compiled subclasses name this type.
  @SuppressWarnings("HidingField")
  protected final Channel channel;

  public DefaultChannelConfig(Channel channel) {
    super(ownerOf(channel));
    this.channel = channel;
  }

  // A channel that is none of Eddy's has no loop to tell of a change, as a new one has none.
  private static BaseChannel ownerOf(Channel channel) {
    return requireNonNull(channel, "channel") instanceof BaseChannel own ? own : new LocalChannel();
  }

  protected <T> void validate(ChannelOption<T> option, T value) {
    requireNonNull(option, "option");
    requireNonNull(value, "value");
  }
}

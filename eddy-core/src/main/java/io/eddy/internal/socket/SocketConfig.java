package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelException;
import io.eddy.channel.ChannelOption;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.pipeline.Config;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the kernel's options. Those set before there is a socket wait for one. */
class SocketConfig extends Config {
  private static final Log LOG = new Log(ChannelConfig.class);

  /** What to set on the channel's next socket. Guarded by this. */
  private @Nullable Map<SocketSetting, Integer> chosen;

  SocketConfig(SocketBase channel) {
    super(channel);
  }

  private @Nullable Socket socket() {
    // The descriptor may still be open, draining input, but it is no longer the channel's.
    if (channel.isClosed())
      throw new ChannelException(channel + " is closed", new ClosedChannelException());
    return ((SocketBase) channel).socket;
  }

  /** Makes the socket the channel's, with the options chosen so far. */
  final synchronized void install(Socket socket) throws IOException {
    ((SocketBase) channel).socket = socket;
    configure(socket);
  }

  /** Gives a socket the options chosen so far. */
  final synchronized void configure(Socket socket) throws IOException {
    if (chosen == null) return;
    for (SocketSetting setting : List.copyOf(chosen.keySet())) {
      if (socket.supports(setting)) {
        socket.set(setting, requireNonNull(chosen.get(setting)));
      } else {
        chosen.remove(setting);
        LOG.warn(channel + " ignores " + setting + ", which its socket does not have", null);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public final synchronized <T> @Nullable T getOption(ChannelOption<T> option) {
    SocketSetting setting = SocketSetting.of(option);
    if (setting == null) return super.getOption(option);
    Socket socket = socket();
    int value;
    try {
      if (socket != null && !socket.supports(setting)) return null;
      if (socket != null) value = socket.get(setting);
      else if (chosen != null && chosen.containsKey(setting)) value = chosen.get(setting);
      else value = setting == SocketSetting.TCP_NODELAY ? 1 : 0;
      return (T) setting.decode(value);
    } catch (IOException failure) {
      throw new ChannelException("Could not get " + option + " of " + channel, failure);
    }
  }

  @Override
  public final <T> boolean setOption(ChannelOption<T> option, T value) {
    SocketSetting setting = SocketSetting.of(option);
    if (setting == null) return super.setOption(option, value);
    return set(setting, setting.encode(value));
  }

  private synchronized boolean set(SocketSetting setting, int value) {
    Socket socket = socket();
    if (socket != null && !socket.supports(setting)) return false;
    try {
      if (socket != null) ((SocketBase) channel).setOnSocket(setting, value);
    } catch (IOException failure) {
      throw new ChannelException(
          "Could not set " + setting + " to " + value + " on " + channel, failure);
    }
    if (!channel.isActive()) {
      if (chosen == null) chosen = new EnumMap<>(SocketSetting.class);
      chosen.put(setting, value);
    }
    return true;
  }

  @Override
  public final Map<ChannelOption<?>, Object> getOptions() {
    Map<ChannelOption<?>, Object> options = super.getOptions();
    for (SocketSetting setting : SocketSetting.values()) {
      ChannelOption<Object> option = ChannelOption.valueOf(setting.name());
      Object value = getOption(option);
      if (value != null) options.put(option, value);
    }
    return options;
  }
}

package io.eddy.internal.driver;

import io.eddy.channel.ChannelOption;
import io.eddy.util.internal.Checks;
import java.io.IOException;
import java.net.NetworkInterface;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kernel's options, named as their {@link ChannelOption}s are. A flag is 0 or 1. */
public enum SocketSetting {
  TCP_NODELAY(true),
  TCP_QUICKACK(true),
  TCP_CORK(true),
  TCP_KEEPIDLE(false),
  TCP_KEEPINTVL(false),
  TCP_KEEPCNT(false),
  TCP_USER_TIMEOUT(false),
  TCP_NOTSENT_LOWAT(false),
  TCP_DEFER_ACCEPT(false),
  TCP_FASTOPEN(false),
  UDP_GRO(true),
  SO_KEEPALIVE(true),
  SO_REUSEADDR(true),
  SO_REUSEPORT(true),
  SO_SNDBUF(false),
  SO_RCVBUF(false),
  /** Only ever set to 0, just before a close that should reset the connection. */
  SO_LINGER(false),
  SO_BROADCAST(true),
  IP_TOS(false),
  IP_FREEBIND(true),
  IP_TRANSPARENT(true),
  IP_BIND_ADDRESS_NO_PORT(true),
  IP_MULTICAST_ALL(true),
  /** The interface's index. */
  IP_MULTICAST_IF(false),
  IP_MULTICAST_TTL(false),
  IP_MULTICAST_LOOP_DISABLED(true);

  private static final Map<String, SocketSetting> BY_NAME = new HashMap<>();

  static {
    for (SocketSetting setting : values()) BY_NAME.put(setting.name(), setting);
    BY_NAME.remove(SO_LINGER.name());
  }

  private final boolean isFlag;

  SocketSetting(boolean isFlag) {
    this.isFlag = isFlag;
  }

  public int encode(Object value) {
    if (isFlag && value instanceof Boolean flag) return flag ? 1 : 0;
    if (this == IP_MULTICAST_IF && value instanceof NetworkInterface on) return on.getIndex();
    if (this == TCP_NOTSENT_LOWAT && value instanceof Long bytes) {
      if (bytes >>> Integer.SIZE != 0)
        throw new IllegalArgumentException(
            name() + " must be from 0 to 4294967295, but is " + bytes);
      return bytes.intValue();
    }
    return Checks.notNegative((Integer) value, name());
  }

  public @Nullable Object decode(int value) throws IOException {
    if (this == IP_MULTICAST_IF) return value == 0 ? null : NetworkInterface.getByIndex(value);
    if (this == TCP_NOTSENT_LOWAT) return Integer.toUnsignedLong(value);
    return isFlag ? (Object) (value != 0) : (Object) value;
  }

  /** Null for an option that is not the kernel's. */
  public static @Nullable SocketSetting of(ChannelOption<?> option) {
    return BY_NAME.get(option.name());
  }
}

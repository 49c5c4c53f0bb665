package io.eddy.channel.socket.nio;

import io.eddy.channel.ChannelOption;
import java.net.SocketOption;

/** Names a socket option of the JDK's as a channel option. Any thread may call it. */
public final class NioChannelOption<T> extends ChannelOption<T> {
  @SuppressWarnings("UnusedMethod") // It keeps others from making one.
  private NioChannelOption(String name) {
    super(name);
  }

  public static <T> ChannelOption<T> of(SocketOption<T> option) {
    return ChannelOption.valueOf(
        switch (option.name()) {
          case "TCP_KEEPINTERVAL" -> "TCP_KEEPINTVL";
          case "TCP_KEEPCOUNT" -> "TCP_KEEPCNT";
          default -> option.name();
        });
  }
}

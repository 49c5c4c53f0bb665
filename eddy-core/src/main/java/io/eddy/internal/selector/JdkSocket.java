package io.eddy.internal.selector;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A socket of the JDK's. */
class JdkSocket implements Socket {
  private static final Log LOG = new Log(JdkSocket.class);

  final SelectableChannel channel;

  JdkSocket(SelectableChannel channel) {
    this.channel = channel;
  }

  /** Takes the channel over, and closes it if it cannot be set up. */
  static JdkSocket of(SelectableChannel channel) throws IOException {
    JdkSocket socket =
        channel instanceof java.nio.channels.DatagramChannel udp
            ? new JdkPacketSocket(udp)
            : new JdkSocket(channel);
    try {
      channel.configureBlocking(false);
      socket.preferNoDelay();
      return socket;
    } catch (IOException | RuntimeException failure) {
      socket.close();
      throw failure;
    }
  }

  private void preferNoDelay() {
    try {
      if (supports(SocketSetting.TCP_NODELAY)) set(SocketSetting.TCP_NODELAY, 1);
    } catch (IOException _) {
      // macOS refuses options once the peer has reset the connection, which a read will report.
    }
  }

  SocketChannel stream() {
    return (SocketChannel) channel;
  }

  private NetworkChannel network() {
    return (NetworkChannel) channel;
  }

  @Override
  public void bind(SocketAddress local) throws IOException {
    network().bind(local);
  }

  @Override
  public void listen(SocketAddress local, int backlog) throws IOException {
    ((ServerSocketChannel) channel).bind(local, backlog);
  }

  /** Other systems that have the option give every connection to one of the listeners. */
  @Override
  public boolean spreadsConnections() {
    return supports(SocketSetting.SO_REUSEPORT) && System.getProperty("os.name").equals("Linux");
  }

  @Override
  public boolean connect(SocketAddress remote) throws IOException {
    return stream().connect(remote);
  }

  @Override
  public void finishConnect() throws IOException {
    if (!stream().finishConnect())
      throw new ConnectException("The selector reported a connect that is still pending");
  }

  @Override
  public @Nullable SocketAddress localAddress() {
    try {
      return network().getLocalAddress();
    } catch (IOException closed) {
      return null;
    }
  }

  @Override
  public @Nullable SocketAddress remoteAddress() {
    try {
      return stream().getRemoteAddress();
    } catch (IOException closed) {
      return null;
    }
  }

  /** Found by name, which spares a dependency on the module that has the extended options. */
  @SuppressWarnings("unchecked")
  private @Nullable SocketOption<Object> option(SocketSetting setting) {
    String name =
        switch (setting) {
          case TCP_KEEPINTVL -> "TCP_KEEPINTERVAL";
          case TCP_KEEPCNT -> "TCP_KEEPCOUNT";
          case IP_MULTICAST_LOOP_DISABLED -> "IP_MULTICAST_LOOP";
          default -> setting.name();
        };
    for (SocketOption<?> option : network().supportedOptions()) {
      if (option.name().equals(name)) return (SocketOption<Object>) option;
    }
    return null;
  }

  @Override
  public boolean supports(SocketSetting setting) {
    return option(setting) != null;
  }

  @Override
  public int get(SocketSetting setting) throws IOException {
    Object value = network().getOption(requireNonNull(option(setting)));
    return value == null ? 0 : inJdkTerms(setting, setting.encode(value));
  }

  @Override
  public void set(SocketSetting setting, int value) throws IOException {
    network()
        .setOption(requireNonNull(option(setting)), setting.decode(inJdkTerms(setting, value)));
  }

  private static int inJdkTerms(SocketSetting setting, int value) {
    return setting == SocketSetting.IP_MULTICAST_LOOP_DISABLED ? 1 - value : value;
  }

  @Override
  public void shutdownOutput() throws IOException {
    stream().shutdownOutput();
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException failure) {
      LOG.debug("Closing a socket failed", failure);
    }
  }
}

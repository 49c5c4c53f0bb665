package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all simulated sockets have: an address, options, and a link to tell of changes. */
abstract class SimSocket implements Socket {
  private static final int DEFAULT_BUFFER = 128 << 10;

  final Life life;
  final Engine engine;
  final Kind kind;
  @Nullable InetSocketAddress local;
  @Nullable InetSocketAddress remote;
  @Nullable SimLink link;
  int sendBuffer = DEFAULT_BUFFER;
  int receiveBuffer = DEFAULT_BUFFER;
  boolean closed;

  private final Map<SocketSetting, Integer> settings = new EnumMap<>(SocketSetting.class);

  SimSocket(Life life, Kind kind) {
    this.life = life;
    this.kind = kind;
    engine = life.engine;
    life.sockets.add(this);
  }

  abstract boolean isReadable();

  abstract boolean isWritable();

  abstract String waitsFor();

  /** Deals with the peers of a socket that has just been closed. */
  abstract void onClose();

  final void changed() {
    if (link != null) link.interestChanged();
  }

  private Ports ports() {
    return kind.isUdp() ? life.udpPorts : life.tcpPorts;
  }

  static InetSocketAddress inet(SocketAddress address) {
    if (address instanceof InetSocketAddress inet) return inet;
    throw new UnsupportedAddressTypeException();
  }

  @Override
  public final void bind(SocketAddress address) throws IOException {
    if (local != null) throw new SocketException("Already bound");
    InetSocketAddress wanted = inet(address);
    InetAddress ip = wanted.getAddress();
    if (ip.isMulticastAddress()) throw new BindException(Network.NO_MULTICAST);
    if (!ip.isAnyLocalAddress() && !ip.isLoopbackAddress() && !ip.equals(life.host.address()))
      throw new BindException("Cannot assign requested address");
    local = new InetSocketAddress(ip, ports().bind(this, wanted));
  }

  /** The address that packets to this recipient come from. Binds the socket if need be. */
  final InetSocketAddress sourceFor(InetSocketAddress recipient) throws IOException {
    if (local == null) bind(new InetSocketAddress(0));
    InetSocketAddress bound = requireNonNull(local);
    InetAddress to = recipient.getAddress();
    if (!bound.getAddress().isAnyLocalAddress()) return bound;
    return new InetSocketAddress(
        to.isLoopbackAddress() ? to : life.host.address(), bound.getPort());
  }

  final boolean isAt(InetAddress address) {
    InetAddress own = requireNonNull(local).getAddress();
    return own.isAnyLocalAddress() || own.equals(address);
  }

  final boolean sharesPort() {
    return get(SocketSetting.SO_REUSEPORT) != 0;
  }

  final boolean isReading() {
    return link != null && link.wantsInput();
  }

  final boolean failsNow(List<Double> shares) {
    for (double share : shares) {
      if (engine.chance(share)) return true;
    }
    return false;
  }

  @Override
  public void listen(SocketAddress address, int backlog) throws IOException {
    throw new SocketException("Operation not supported");
  }

  @Override
  public boolean connect(SocketAddress address) throws IOException {
    throw new SocketException("Operation not supported");
  }

  @Override
  public void finishConnect() throws IOException {}

  @Override
  public void shutdownOutput() throws IOException {}

  @Override
  public final @Nullable SocketAddress localAddress() {
    return local;
  }

  @Override
  public final @Nullable SocketAddress remoteAddress() {
    return remote;
  }

  @Override
  public final boolean supports(SocketSetting setting) {
    return kind.isUdp()
        ? !setting.name().startsWith("TCP_")
        : !setting.name().startsWith("IP_MULTICAST");
  }

  @Override
  public final int get(SocketSetting setting) {
    return switch (setting) {
      case SO_SNDBUF -> sendBuffer;
      case SO_RCVBUF -> receiveBuffer;
      case SO_LINGER -> settings.getOrDefault(setting, -1);
      case TCP_NODELAY -> settings.getOrDefault(setting, 1);
      // With some interface, a join that names none gets far enough to be told why it fails.
      case IP_MULTICAST_IF -> settings.getOrDefault(setting, 1);
      default -> settings.getOrDefault(setting, 0);
    };
  }

  @Override
  public void set(SocketSetting setting, int value) {
    engine.checkThread();
    switch (setting) {
      case SO_SNDBUF -> sendBuffer = Math.max(1, value);
      case SO_RCVBUF -> receiveBuffer = Math.max(1, value);
      default -> settings.put(setting, value);
    }
    changed();
  }

  @Override
  public final void close() {
    if (closed) return;
    closed = true;
    life.sockets.remove(this);
    if (local != null) ports().unbind(this, local.getPort());
    onClose();
  }
}

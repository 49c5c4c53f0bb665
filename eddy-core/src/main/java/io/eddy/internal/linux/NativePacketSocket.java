package io.eddy.internal.linux;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.driver.Membership;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.driver.SocketSetting;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A native UDP socket. */
public final class NativePacketSocket extends NativeSocket implements PacketSocket {

  private static final OptionCode IP_MULTICAST_ALL = new OptionCode(OptionCode.SOL_IP, 49);
  private static final OptionCode IPV6_MULTICAST_ALL = new OptionCode(OptionCode.SOL_IPV6, 29);
  private static final OptionCode IPV6_MULTICAST_IF = new OptionCode(OptionCode.SOL_IPV6, 17);
  private static final int STORAGE_SIZE = 128;

  /** The kernel's getter gives an address instead. Guarded by this. */
  private int interfaceIndex;

  /** What the program last set. Guarded by this. */
  private int receiveOffload;

  /** Null until the kernel has been asked. */
  private @Nullable Boolean canSegment;

  NativePacketSocket(int fd, int family) {
    super(fd, family, Kind.UDP);
  }

  /** As in the JDK, a socket gets only the groups that it joined itself. */
  @Override
  void setDefaults() throws IOException {
    super.setDefaults();
    setOption(IP_MULTICAST_ALL, 0, Integer.BYTES);
    try {
      if (family == SocketAddresses.AF_INET6) setOption(IPV6_MULTICAST_ALL, 0, Integer.BYTES);
    } catch (IOException _) {
      // Linux before 4.20 has no such option.
    }
  }

  /** Linux before 4.18 would ignore the request, and send one large datagram. */
  @Override
  public boolean canSegment() {
    if (canSegment == null) {
      try {
        getOption(OptionCode.UDP_SEGMENT);
        canSegment = true;
      } catch (IOException unknownOption) {
        canSegment = false;
      }
    }
    return canSegment;
  }

  @Override
  public void disconnect() throws IOException {
    var before = (InetSocketAddress) requireNonNull(localAddress());
    long unspecified = Scratch.address();
    Memory.zero(unspecified, 32);
    Syscall.CONNECT.check(Syscall.CONNECT.call(fd(), unspecified, SocketAddresses.sizeOf(family)));
    // Linux gives up a port that it chose itself.
    if (localAddress() instanceof InetSocketAddress after && after.getPort() == 0)
      bind(new InetSocketAddress(after.getAddress(), before.getPort()));
  }

  @Override
  public void change(Membership membership) throws IOException {
    InetAddress source = membership.source();
    int option = switch (membership.change()) { // the MCAST_ options
          case JOIN -> source == null ? 42 : 46;
          case LEAVE -> source == null ? 45 : 47;
          case BLOCK -> 43;
        };
    boolean four = membership.group() instanceof Inet4Address;
    int groupFamily = four ? SocketAddresses.AF_INET : SocketAddresses.AF_INET6;
    long request = Scratch.address();
    Memory.putLong(request, membership.on().getIndex());
    SocketAddresses.write(
        request + 8, new InetSocketAddress(membership.group(), 0), groupFamily, false);
    if (source != null)
      SocketAddresses.write(
          request + 8 + STORAGE_SIZE, new InetSocketAddress(source, 0), groupFamily, false);
    var code = new OptionCode(four ? OptionCode.SOL_IP : OptionCode.SOL_IPV6, option);
    setOptionAt(code, request, 8 + (source == null ? 1 : 2) * STORAGE_SIZE);
  }

  @Override
  public synchronized int get(SocketSetting setting) throws IOException {
    return switch (setting) {
      case IP_MULTICAST_IF -> interfaceIndex;
      case UDP_GRO -> receiveOffload;
      default -> super.get(setting);
    };
  }

  @Override
  public synchronized void set(SocketSetting setting, int value) throws IOException {
    switch (setting) {
      case IP_MULTICAST_IF -> setMulticastInterface(value);
      case UDP_GRO -> setReceiveOffload(value);
      default -> super.set(setting, value);
    }
  }

  /** Once on, it stays on in the kernel, which would not say where to cut what it has joined. */
  private void setReceiveOffload(int on) throws IOException {
    if (on != 0) super.set(SocketSetting.UDP_GRO, on);
    receiveOffload = on;
  }

  private void setMulticastInterface(int value) throws IOException {
    long request = Scratch.address(); // struct ip_mreqn
    Memory.putLong(request, 0);
    Memory.putInt(request + 8, value);
    setOptionAt(OptionCode.of(SocketSetting.IP_MULTICAST_IF), request, 12);
    if (family == SocketAddresses.AF_INET6) setOption(IPV6_MULTICAST_IF, value, Integer.BYTES);
    interfaceIndex = value;
  }
}

package io.eddy.internal.linux;

import io.eddy.channel.FileRegion;
import io.eddy.internal.driver.Driver;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.memory.Block;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/**
 * A socket descriptor, which can move between epoll and io_uring loops. Options and closing take
 * its lock, so that another thread never reaches a descriptor that has been reused.
 */
public class NativeSocket implements Socket {
  public static final int NONBLOCK_CLOEXEC = 0x800 | 0x80000;
  public static final int NOSIGNAL_DONTWAIT = 0x4000 | 0x40;

  private static final int MSG_FASTOPEN = 0x20000000;
  private static final int MSG_NOSIGNAL = 0x4000;
  private static final int SOCK_STREAM = 1;
  private static final int SOCK_DGRAM = 2;
  private static final int SHUT_WR = 1;
  private static final int MSG_PEEK = 2;
  private static final int SIOCOUTQ = 0x5411;
  private static final int TCP_CLOSE = 7;

  /** The place in {@code tcp_info} where a listener reports the length of its queue. */
  private static final int TCPI_UNACKED = 24;

  private static final int LENGTH_OFFSET = 128;
  private static final boolean HAS_IPV6 = hasIpv6();

  int family;
  private final Kind kind;
  private int fd;

  /** Accepted sockets inherit it, so setting it to what it is needs no call. */
  private boolean noDelay;

  private boolean outputEnded;

  // An accepted socket's peer. IPv4 is packed: as objects it would take a sixth of an idle channel.
  private long packedPeer;
  private @Nullable SocketAddress ipv6Peer;

  NativeSocket(int fd, int family, Kind kind) {
    this.fd = fd;
    this.family = family;
    this.kind = kind;
  }

  /** The JDK's rule, which must be ours too, since its addresses are given to our sockets. */
  private static boolean hasIpv6() {
    if (Boolean.getBoolean("java.net.preferIPv4Stack")) return false;
    try (var addresses = new FileInputStream("/proc/net/if_inet6")) {
      return addresses.read() >= 0;
    } catch (IOException absent) {
      return false;
    }
  }

  /** An IP socket is for both versions if the host has an IPv6 address. */
  public static NativeSocket open(Kind kind) throws IOException {
    return open(kind, kind == Kind.UDP_IPV4);
  }

  private static NativeSocket open(Kind kind, boolean ipv4) throws IOException {
    boolean onlyFour = ipv4 || !HAS_IPV6;
    int family =
        kind.isUnix()
            ? SocketAddresses.AF_UNIX
            : onlyFour ? SocketAddresses.AF_INET : SocketAddresses.AF_INET6;
    int type = (kind.isUdp() ? SOCK_DGRAM : SOCK_STREAM) | NONBLOCK_CLOEXEC;
    int fd = Syscall.SOCKET.call(family, type, 0);
    if (fd == -Errno.EAFNOSUPPORT && family == SocketAddresses.AF_INET6) {
      family = SocketAddresses.AF_INET;
      fd = Syscall.SOCKET.call(family, type, 0);
    }
    Syscall.SOCKET.check(fd);
    NativeSocket socket =
        kind.isUdp() ? new NativePacketSocket(fd, family) : new NativeSocket(fd, family, kind);
    try {
      socket.setDefaults();
      return socket;
    } catch (IOException failure) {
      socket.close();
      throw failure;
    }
  }

  void setDefaults() throws IOException {
    if (family == SocketAddresses.AF_INET6) setOption(OptionCode.IPV6_ONLY, 0, Integer.BYTES);
    if (kind == Kind.TCP_LISTENER) set(SocketSetting.SO_REUSEADDR, 1);
    if (supports(SocketSetting.TCP_NODELAY)) set(SocketSetting.TCP_NODELAY, 1);
  }

  public static NativeSocket from(Socket socket) {
    if (socket instanceof NativeSocket own) return own;
    throw Driver.foreignSocket();
  }

  public int fd() {
    return fd;
  }

  public Kind kind() {
    return kind;
  }

  /** The socket for a descriptor that this listener accepted. */
  public NativeSocket child(int accepted) {
    NativeSocket child = newChild(accepted);
    long at = Scratch.address();
    if (!kind.isUnix() && askPeer(accepted, at)) child.rememberPeer(at);
    return child;
  }

  private NativeSocket newChild(int accepted) {
    var child = new NativeSocket(accepted, family, kind.isUnix() ? Kind.UNIX : Kind.TCP);
    child.noDelay = noDelay;
    return child;
  }

  private void rememberPeer(long at) {
    packedPeer = SocketAddresses.pack(at);
    if (packedPeer == 0) ipv6Peer = SocketAddresses.read(at, SocketAddresses.sizeOf(family));
  }

  /** Null if no connection is waiting. */
  public @Nullable NativeSocket accept() throws IOException {
    long at = Scratch.address();
    int accepted =
        (int) Syscall.ACCEPT4.call(fd, at, length(at, LENGTH_OFFSET), NONBLOCK_CLOEXEC, 0, 0);
    if (Errno.isLostConnection(-accepted)) return null;
    NativeSocket child = newChild(Syscall.ACCEPT4.check(accepted));
    if (!kind.isUnix()) child.rememberPeer(at);
    return child;
  }

  /** The connections that wait for this listener, or 0 if the kernel does not say. */
  int acceptQueueLength() {
    if (kind != Kind.TCP_LISTENER) return 0;
    OptionCode code = OptionCode.TCP_INFO;
    long at = Scratch.address();
    long length = length(at, TCPI_UNACKED + Integer.BYTES);
    long result = Syscall.GETSOCKOPT.call(fd, code.level(), code.number(), at, length, 0);
    return result < 0 ? 0 : Memory.getInt(at + TCPI_UNACKED);
  }

  /** Returns the byte count, 0 if nothing is waiting, or -1 at the end of input. */
  public int read(Block block) throws IOException {
    int count = Syscall.RECVFROM.call(fd, block.address(), block.size());
    return count == 0 ? -1 : transferred(count);
  }

  /** Like a {@link #read} of one byte, which it leaves in the kernel. */
  public int peek() throws IOException {
    int count = (int) Syscall.RECVFROM.call(fd, Scratch.address(), 1, MSG_PEEK, 0, 0);
    return count == 0 ? -1 : transferred(count);
  }

  /**
   * Whether these {@link Poll} events mean a reset. A failed send takes the error away, but only a
   * reset or a timeout ends both directions of a TCP connection whose output we have not ended.
   */
  public boolean isReset(int events) {
    return (events & Poll.ERR) != 0 || ((events & Poll.HUP) != 0 && !outputEnded && !kind.isUnix());
  }

  /** As {@link Link#send(SendQueue)}. */
  public boolean send(SendQueue queue, IoVectors vectors) throws IOException {
    try {
      int offered = vectors.collect(queue);
      long result =
          vectors.pieces() == 1
              ? Syscall.SENDTO.call(fd, vectors.firstAddress(), offered, NOSIGNAL_DONTWAIT, 0, 0)
              : Syscall.SENDMSG.call(fd, vectors.message(), NOSIGNAL_DONTWAIT);
      int sent = transferred((int) result);
      queue.advance(sent);
      return sent < offered;
    } finally {
      vectors.recycle();
    }
  }

  /** As {@link Link#send(FileRegion, long)}. */
  public long send(FileRegion region, long position, IoVectors vectors) throws IOException {
    return region.transferTo(new NativeFileSink(fd, vectors), position);
  }

  /** The byte count in the result of a read or a send. */
  public static int transferred(int result) throws IOException {
    if (result >= 0) return result;
    if (result == -Errno.EAGAIN || result == -Errno.EINTR) return 0;
    throw Errno.ofTransfer(-result);
  }

  @Override
  public void bind(SocketAddress local) throws IOException {
    long at = Scratch.address();
    checkBound(Syscall.BIND.call(fd, at, SocketAddresses.write(at, local, family, true)));
  }

  /** Connections to one IPv4 address cost the kernel less on a socket that knows no IPv6. */
  @Override
  public synchronized boolean reopenFor(SocketAddress local) throws IOException {
    if (!(local instanceof InetSocketAddress inet) || kind.isUnix()) return false;
    boolean ipv4 = inet.getAddress() instanceof Inet4Address host && !host.isAnyLocalAddress();
    if (ipv4 == (family == SocketAddresses.AF_INET)) return false;
    NativeSocket fitting = open(kind, ipv4);
    close();
    fd = fitting.fd;
    family = fitting.family;
    noDelay = fitting.noDelay;
    return true;
  }

  @Override
  public void listen(SocketAddress local, int backlog) throws IOException {
    bind(local);
    checkBound(Syscall.LISTEN.call(fd, backlog, 0));
  }

  @Override
  public boolean spreadsConnections() {
    return kind == Kind.TCP_LISTENER;
  }

  private static void checkBound(int result) throws BindException {
    if (result < 0) throw new BindException(Errno.text(-result));
  }

  @Override
  public boolean connect(SocketAddress remote) throws IOException {
    long at = Scratch.address();
    int result = Syscall.CONNECT.call(fd, at, SocketAddresses.write(at, remote, family, false));
    if (result < 0 && result != -Errno.EINPROGRESS) throw Errno.ofConnect(-result);
    return result == 0;
  }

  @Override
  public int connectFastOpen(SocketAddress remote, byte[] first) throws IOException {
    long sent;
    try (Arena arena = Arena.ofConfined()) {
      long bytes = arena.allocateFrom(ValueLayout.JAVA_BYTE, first).address();
      long at = Scratch.address();
      int length = SocketAddresses.write(at, remote, family, false);
      sent = Syscall.SENDTO.call(fd, bytes, first.length, MSG_FASTOPEN | MSG_NOSIGNAL, at, length);
    }
    if (sent == -Errno.EOPNOTSUPP) return -1; // net.ipv4.tcp_fastopen forbids it.
    if (sent == -Errno.EINPROGRESS) return 0; // The SYN asks for a cookie, for next time.
    if (sent < 0) throw Errno.ofConnect((int) -sent);
    return (int) sent;
  }

  @Override
  public void finishConnect() throws IOException {
    int error = getOption(OptionCode.ERROR);
    if (error != 0) throw Errno.ofConnect(error);
  }

  @Override
  public @Nullable SocketAddress localAddress() {
    return address(Syscall.GETSOCKNAME);
  }

  private @Nullable SocketAddress address(Syscall getter) {
    long at = Scratch.address();
    long length = length(at, LENGTH_OFFSET);
    return getter.call(fd, at, length) < 0 ? null : SocketAddresses.read(at, Memory.getInt(length));
  }

  @Override
  public boolean remembersPeer() {
    return packedPeer != 0 || ipv6Peer != null;
  }

  @Override
  public @Nullable SocketAddress remoteAddress() {
    if (remembersPeer()) return packedPeer != 0 ? SocketAddresses.unpack(packedPeer) : ipv6Peer;
    if (kind.isUnix()) return address(Syscall.GETPEERNAME);
    long at = Scratch.address();
    return askPeer(fd, at) ? SocketAddresses.read(at, SocketAddresses.sizeOf(family)) : null;
  }

  /** Unlike getpeername, SO_PEERNAME still answers after a reset. */
  private boolean askPeer(int connection, long at) {
    OptionCode code = OptionCode.PEER_NAME;
    long length = length(at, SocketAddresses.sizeOf(family));
    return Syscall.GETSOCKOPT.call(connection, code.level(), code.number(), at, length, 0) == 0;
  }

  /** Puts a {@code socklen_t} behind the value at {@code at}, and returns its address. */
  private static long length(long at, int length) {
    Memory.putInt(at + LENGTH_OFFSET, length);
    return at + LENGTH_OFFSET;
  }

  @Override
  public boolean supports(SocketSetting setting) {
    if (kind.isUnix())
      return setting == SocketSetting.SO_SNDBUF
          || setting == SocketSetting.SO_RCVBUF
          || setting == SocketSetting.SO_LINGER;
    int level = OptionCode.of(setting).level();
    if (kind.isUdp()) return level != OptionCode.SOL_TCP;
    return level != OptionCode.SOL_UDP && !setting.name().startsWith("IP_MULTICAST");
  }

  @Override
  public int get(SocketSetting setting) throws IOException {
    int value = getOption(OptionCode.of(setting));
    if (setting == SocketSetting.IP_MULTICAST_LOOP_DISABLED) return 1 - value;
    // The kernel doubles buffer sizes for its own use. The JDK halves them again, and so do we.
    return setting == SocketSetting.SO_SNDBUF || setting == SocketSetting.SO_RCVBUF
        ? value / 2
        : value;
  }

  @Override
  public synchronized void set(SocketSetting setting, int value) throws IOException {
    if (setting == SocketSetting.TCP_NODELAY && noDelay == (value != 0)) return;
    if (setting == SocketSetting.IP_MULTICAST_LOOP_DISABLED) value = 1 - value;
    if (setting == SocketSetting.SO_LINGER)
      setOption(OptionCode.of(setting), 1 | (long) value << 32, Long.BYTES);
    else setOption(OptionCode.of(setting), value, Integer.BYTES);
    if (setting == SocketSetting.TCP_NODELAY) noDelay = value != 0;
    OptionCode twin = family == SocketAddresses.AF_INET6 ? OptionCode.ofIpv6(setting) : null;
    if (twin != null) setOption(twin, value, Integer.BYTES);
  }

  final synchronized int getOption(OptionCode code) throws IOException {
    if (fd < 0) throw new ClosedChannelException();
    long at = Scratch.address();
    Syscall.GETSOCKOPT.check(
        Syscall.GETSOCKOPT.call(fd, code.level(), code.number(), at, length(at, Integer.BYTES), 0));
    return Memory.getInt(at);
  }

  final void setOption(OptionCode code, long value, int size) throws IOException {
    long at = Scratch.address();
    Memory.putLong(at, value);
    setOptionAt(code, at, size);
  }

  final synchronized void setOptionAt(OptionCode code, long at, int size) throws IOException {
    if (fd < 0) throw new ClosedChannelException();
    Syscall.SETSOCKOPT.check(Syscall.SETSOCKOPT.call(fd, code.level(), code.number(), at, size, 0));
  }

  @Override
  public void shutdownOutput() throws IOException {
    transferred(Syscall.SHUTDOWN.call(fd, SHUT_WR, 0));
    outputEnded = true;
  }

  /**
   * A Unix socket has none: a send puts its bytes in the peer's queue, where a close leaves them.
   */
  @Override
  public synchronized long unsentBytes() {
    long at = Scratch.address();
    if (kind != Kind.TCP || Syscall.IOCTL.call(fd, SIOCOUTQ, at) < 0) return 0;
    // The figure is a distance between sequence numbers. So it includes the FIN, which is
    // acknowledged last, and stays as it was when a reset empties the queue.
    int bytes = Memory.getInt(at) - (outputEnded ? 1 : 0);
    try {
      return bytes <= 0 || (byte) getOption(OptionCode.TCP_INFO) == TCP_CLOSE ? 0 : bytes;
    } catch (IOException closed) {
      return 0;
    }
  }

  /** Hands over the descriptor for the caller to close; -1 if that has been done. */
  public synchronized int surrender() {
    int open = fd;
    fd = -1;
    return open;
  }

  @Override
  public void close() {
    int open = surrender();
    if (open >= 0)
      Syscall.CLOSE.call(open); // Never retried: the descriptor is gone even on failure.
  }
}

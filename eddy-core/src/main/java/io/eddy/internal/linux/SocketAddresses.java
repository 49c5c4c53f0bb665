package io.eddy.internal.linux;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.nio.channels.UnsupportedAddressTypeException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** Converts between Java's socket addresses and the kernel's. */
final class SocketAddresses {
  static final int AF_UNIX = 1;
  static final int AF_INET = 2;
  static final int AF_INET6 = 10;

  private static final int MAX_PATH = 107;

  private SocketAddresses() {}

  private static Charset pathCharset() {
    return Charset.forName(System.getProperty("native.encoding"));
  }

  static byte[] encode(Path path) {
    return path.toString().getBytes(pathCharset());
  }

  private static int writePath(long at, Path path) throws IOException {
    byte[] name = encode(path);
    if (name.length > MAX_PATH)
      throw new SocketException(
          "Unix domain path too long, at " + name.length + " bytes of " + MAX_PATH);
    Memory.zero(at, 112);
    Memory.putShort(at, AF_UNIX);
    Memory.putBytes(at + 2, name);
    return name.length + 3;
  }

  static int sizeOf(int family) {
    return family == AF_INET ? 16 : 28;
  }

  /** Writes the address for a socket of this family, and returns its size. */
  static int write(long at, SocketAddress address, int family, boolean toBind) throws IOException {
    if (family == AF_UNIX && address instanceof UnixDomainSocketAddress unix)
      return writePath(at, unix.getPath());
    if (family == AF_UNIX || !(address instanceof InetSocketAddress inet))
      throw new UnsupportedAddressTypeException();
    if (inet.isUnresolved()) throw new UnresolvedAddressException();
    InetAddress host = inet.getAddress();
    Memory.zero(at, 32);
    Memory.putShort(at, family);
    Memory.putShort(at + 2, Short.reverseBytes((short) inet.getPort()));
    if (host instanceof Inet6Address six) {
      if (family == AF_INET) throw new UnsupportedAddressTypeException();
      Memory.putBytes(at + 8, six.getAddress());
      Memory.putInt(at + 24, six.getScopeId());
    } else if (family == AF_INET) {
      Memory.putBytes(at + 4, host.getAddress());
    } else if (!toBind || !host.isAnyLocalAddress()) { // As in the JDK, 0.0.0.0 binds both stacks.
      Memory.putShort(at + 18, 0xffff);
      Memory.putBytes(at + 20, host.getAddress());
    }
    return sizeOf(family);
  }

  static SocketAddress read(long at, int size) {
    if (Memory.getShort(at) == AF_UNIX) {
      String padded = new String(Memory.getBytes(at + 2, size - 2), pathCharset()) + '\0';
      return UnixDomainSocketAddress.of(padded.substring(0, padded.indexOf('\0')));
    }
    if (Memory.getShort(at) == AF_INET) return unpack(pack(at));
    return inet(Memory.getBytes(at + 8, 16), Memory.getInt(at + 24), portAt(at));
  }

  /** An IPv4 address, plain or mapped, above its port; 0 for any other kind. */
  static long pack(long at) {
    int family = Memory.getShort(at);
    boolean mapped =
        family == AF_INET6
            && Memory.getLong(at + 8) == 0
            && Integer.reverseBytes(Memory.getInt(at + 16)) == 0xffff;
    if (family != AF_INET && !mapped) return 0;
    return (long) Integer.reverseBytes(Memory.getInt(at + (mapped ? 20 : 4))) << 32 | portAt(at);
  }

  static SocketAddress unpack(long packed) {
    return inet(ByteBuffer.allocate(4).putInt((int) (packed >> 32)).array(), 0, (int) packed);
  }

  private static int portAt(long at) {
    return Short.toUnsignedInt(Short.reverseBytes(Memory.getShort(at + 2)));
  }

  private static SocketAddress inet(byte[] host, int scope, int port) {
    try {
      return new InetSocketAddress(
          scope == 0
              ? InetAddress.getByAddress(host)
              : Inet6Address.getByAddress(null, host, scope),
          port);
    } catch (UnknownHostException wrongLength) {
      throw new AssertionError(wrongLength);
    }
  }
}

package io.eddy.handler.ipfilter;

import io.eddy.util.internal.Checks;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The addresses of one IP version that share their first {@code prefix} bits. */
record Subnet(int addressBits, BigInteger first, int prefix) {
  static Subnet around(InetAddress address, int prefix) {
    byte[] bytes = address.getAddress();
    int bits = bytes.length * Byte.SIZE;
    int hostBits = bits - Checks.between(prefix, 0, bits, "cidrPrefix");
    return new Subnet(
        bits, new BigInteger(1, bytes).shiftRight(hostBits).shiftLeft(hostBits), prefix);
  }

  /** Null if the address is unresolved, or too short for the prefix. */
  static @Nullable Subnet around(InetSocketAddress peer, int prefix) {
    InetAddress address = peer.getAddress();
    return address == null || prefix > address.getAddress().length * Byte.SIZE
        ? null
        : around(address, prefix);
  }
}

package io.eddy.util;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes IP addresses as text, and never looks a name up. Any thread may call it. */
public final class NetUtil {
  public static final Inet4Address LOCALHOST4 = Inet4Address.ofLiteral("127.0.0.1");
  public static final Inet6Address LOCALHOST6 = (Inet6Address) Inet6Address.ofLiteral("::1");

  /** The loopback address of the family that the JDK prefers. */
  public static final InetAddress LOCALHOST = InetAddress.getLoopbackAddress();

  /** The kernel's limit on a listener's backlog, or 128 where it does not tell. */
  public static final int SOMAXCONN = backlogLimit();

  // The JDK also takes short forms, such as 127.1.
  private static final Pattern FOUR_PARTS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");
  private static final Pattern IPV6 =
      Pattern.compile("(?:\\p{XDigit}{0,4}:){2,8}(?:\\p{XDigit}{0,4}|" + FOUR_PARTS + ")");
  private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");

  private NetUtil() {}

  private static int backlogLimit() {
    try {
      return Integer.parseInt(
          Files.readAllLines(Path.of("/proc/sys/net/core/somaxconn")).getFirst());
    } catch (IOException _) {
      return 128;
    }
  }

  public static boolean isIpV4StackPreferred() {
    return Boolean.getBoolean("java.net.preferIPv4Stack");
  }

  public static boolean isIpV6AddressesPreferred() {
    return Boolean.getBoolean("java.net.preferIPv6Addresses");
  }

  /** Whether the text is four decimal numbers with dots. Short forms such as 127.1 are not. */
  public static boolean isValidIpV4Address(String text) {
    return FOUR_PARTS.matcher(text).matches() && literal(text) != null;
  }

  /** Whether the text is four decimal numbers with dots. Short forms such as 127.1 are not. */
  public static boolean isValidIpV4Address(CharSequence text) {
    return isValidIpV4Address(text.toString());
  }

  /** Brackets and a zone are allowed. */
  public static boolean isValidIpV6Address(String text) {
    String bare = bare(text);
    return IPV6.matcher(bare).matches() && literal(bare) != null;
  }

  public static boolean isValidIpV6Address(CharSequence text) {
    return isValidIpV6Address(text.toString());
  }

  /** Null if the text is no address, or names a zone that this machine lacks. */
  public static @Nullable InetAddress createInetAddressFromIpAddressString(String text) {
    return isValidIpV4Address(text) || isValidIpV6Address(text) ? literal(text) : null;
  }

  /** Four bytes for IPv4 text, sixteen for IPv6 text, and null for any other. */
  public static byte @Nullable [] createByteArrayFromIpAddressString(String text) {
    if (isValidIpV4Address(text)) return InetAddress.ofLiteral(text).getAddress();
    if (!isValidIpV6Address(text)) return null;
    byte[] bytes = InetAddress.ofLiteral(bare(text)).getAddress();
    // The JDK turns an IPv4-mapped address into an IPv4 one.
    return bytes.length == 16
        ? bytes
        : ByteBuffer.allocate(16).putLong(0).putInt(0xFFFF).put(bytes).array();
  }

  /** Any address as IPv6, an IPv4 one as IPv4-mapped; null if the text is no address. */
  public static @Nullable Inet6Address getByName(CharSequence text) {
    String address = isValidIpV4Address(text) ? "::ffff:" + text : text.toString();
    byte[] bytes = createByteArrayFromIpAddressString(address);
    try {
      return bytes == null ? null : Inet6Address.getByAddress(null, bytes, -1);
    } catch (UnknownHostException wrongLength) {
      throw new AssertionError(wrongLength);
    }
  }

  public static int ipv4AddressToInt(Inet4Address address) {
    return ByteBuffer.wrap(address.getAddress()).getInt();
  }

  public static String intToIpAddress(int address) {
    return bytesToIpAddress(ByteBuffer.allocate(4).putInt(address).array());
  }

  public static String bytesToIpAddress(byte[] bytes) {
    return bytesToIpAddress(bytes, 0, bytes.length);
  }

  /** Four bytes as IPv4 text, or sixteen as IPv6 text. */
  public static String bytesToIpAddress(byte[] bytes, int index, int length) {
    Objects.checkFromIndexSize(index, length, bytes.length);
    byte[] address = Arrays.copyOfRange(bytes, index, index + length);
    try {
      return toAddressString(
          length == 16
              ? Inet6Address.getByAddress(null, address, -1)
              : InetAddress.getByAddress(address));
    } catch (UnknownHostException _) {
      throw new IllegalArgumentException("An address has 4 or 16 bytes, not " + length);
    }
  }

  /** The short form of RFC 5952, without a zone. */
  public static String toAddressString(InetAddress address) {
    String full = bare(address.getHostAddress());
    return ZERO_GROUPS
        .matcher(full)
        .results()
        .reduce((longest, run) -> zeros(run) > zeros(longest) ? run : longest)
        .map(run -> full.substring(0, run.start()) + "::" + full.substring(run.end()))
        .orElse(full);
  }

  public static String toSocketAddressString(InetSocketAddress address) {
    String host =
        address.isUnresolved() ? address.getHostString() : toAddressString(address.getAddress());
    return toSocketAddressString(host, address.getPort());
  }

  /** {@code host:port}, with brackets around an IPv6 address. */
  public static String toSocketAddressString(String host, int port) {
    return (isValidIpV6Address(host) && !host.startsWith("[") ? '[' + host + ']' : host)
        + ':'
        + port;
  }

  public static String getHostname(InetSocketAddress address) {
    return address.getHostString();
  }

  private static long zeros(MatchResult run) {
    return run.group().chars().filter(each -> each == '0').count();
  }

  /** Without brackets and zone. */
  private static String bare(String text) {
    String inner =
        text.startsWith("[") && text.endsWith("]") ? text.substring(1, text.length() - 1) : text;
    int zone = inner.indexOf('%');
    return zone < 0 ? inner : inner.substring(0, zone);
  }

  private static @Nullable InetAddress literal(String text) {
    try {
      return InetAddress.ofLiteral(text);
    } catch (IllegalArgumentException _) {
      return null;
    }
  }
}

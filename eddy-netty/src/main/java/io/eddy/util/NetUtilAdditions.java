package io.eddy.util;

import io.eddy.bridge.build.AddsTo;
import io.eddy.util.internal.Log;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine's interfaces, as they were when the class was loaded. */
@AddsTo(NetUtil.class)
final class NetUtilAdditions {
  private NetUtilAdditions() {}

  public static final Collection<NetworkInterface> NETWORK_INTERFACES = interfaces();

  public static final @Nullable NetworkInterface LOOPBACK_IF = loopback();

  private static List<NetworkInterface> interfaces() {
    try {
      return NetworkInterface.networkInterfaces().toList();
    } catch (SocketException failure) {
      new Log(NetUtil.class).warn("The network interfaces cannot be listed", failure);
      return List.of();
    }
  }

  private static @Nullable NetworkInterface loopback() {
    for (NetworkInterface each : NETWORK_INTERFACES) {
      if (each.inetAddresses().anyMatch(InetAddress::isLoopbackAddress)) return each;
    }
    return null;
  }
}

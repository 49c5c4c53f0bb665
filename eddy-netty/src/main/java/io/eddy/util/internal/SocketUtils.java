package io.eddy.util.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Other names for the JDK's calls. Those that look a name up block. */
public final class SocketUtils {
  private SocketUtils() {}

  @SuppressWarnings("AddressSelection")
  public static InetAddress addressByName(String host) throws UnknownHostException {
    return InetAddress.getByName(host);
  }

  public static InetAddress[] allAddressesByName(String host) throws UnknownHostException {
    return InetAddress.getAllByName(host);
  }

  @SuppressWarnings("AddressSelection")
  public static InetSocketAddress socketAddress(String host, int port) {
    return new InetSocketAddress(host, port);
  }

  public static InetAddress loopbackAddress() {
    return InetAddress.getLoopbackAddress();
  }

  public static Enumeration<InetAddress> addressesFromNetworkInterface(NetworkInterface device) {
    return device.getInetAddresses();
  }

  public static byte @Nullable [] hardwareAddressFromNetworkInterface(NetworkInterface device)
      throws SocketException {
    return device.getHardwareAddress();
  }

  public static void connect(Socket socket, SocketAddress remote, int timeoutMillis)
      throws IOException {
    socket.connect(remote, timeoutMillis);
  }

  public static void bind(Socket socket, SocketAddress local) throws IOException {
    socket.bind(local);
  }
}

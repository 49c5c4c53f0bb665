package io.eddy.resolver;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Looks names up in a hosts file. Any thread may call it. */
public interface HostsFileEntriesResolver {
  /** The system's file, as it was when this was first used. */
  @SuppressWarnings(
      "ClassInitializationDeadlock") // An interface without default methods is not initialized by
  // its implementations.
  HostsFileEntriesResolver DEFAULT = new DefaultHostsFileEntriesResolver();

  /** Null if the file has no such address for the name. */
  @Nullable InetAddress address(String host, ResolvedAddressTypes types);
}

package io.eddy.resolver;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.util.Map;

/** The first address of each IP version for the names in a hosts file. Immutable. */
public final class HostsFileEntries {
  private final Map<String, Inet4Address> inet4Entries;
  private final Map<String, Inet6Address> inet6Entries;

  public HostsFileEntries(
      Map<String, Inet4Address> inet4Entries, Map<String, Inet6Address> inet6Entries) {
    this.inet4Entries = Map.copyOf(inet4Entries);
    this.inet6Entries = Map.copyOf(inet6Entries);
  }

  public Map<String, Inet4Address> inet4Entries() {
    return inet4Entries;
  }

  public Map<String, Inet6Address> inet6Entries() {
    return inet6Entries;
  }
}

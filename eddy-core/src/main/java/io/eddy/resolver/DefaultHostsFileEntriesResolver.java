package io.eddy.resolver;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The system's hosts file, read once by the constructor. Case does not matter. Immutable. */
public final class DefaultHostsFileEntriesResolver implements HostsFileEntriesResolver {
  private final HostsFileEntriesProvider entries;

  public DefaultHostsFileEntriesResolver() {
    this(HostsFileEntriesProvider.parser().parseSilently());
  }

  DefaultHostsFileEntriesResolver(HostsFileEntriesProvider entries) {
    this.entries = entries;
  }

  @Override
  public @Nullable InetAddress address(String host, ResolvedAddressTypes types) {
    List<InetAddress> all = addresses(host, types);
    return all == null ? null : all.getFirst();
  }

  /** The preferred version first, each in the file's order. Null if there are none. */
  public @Nullable List<InetAddress> addresses(String host, ResolvedAddressTypes types) {
    String name = host.toLowerCase(Locale.ROOT);
    List<InetAddress> v4 = entries.ipv4Entries().getOrDefault(name, List.of());
    List<InetAddress> v6 = entries.ipv6Entries().getOrDefault(name, List.of());
    List<List<InetAddress>> wanted =
        switch (types) {
          case IPV4_ONLY -> List.of(v4);
          case IPV6_ONLY -> List.of(v6);
          case IPV4_PREFERRED -> List.of(v4, v6);
          case IPV6_PREFERRED -> List.of(v6, v4);
        };
    List<InetAddress> found = new ArrayList<>();
    wanted.forEach(found::addAll);
    return found.isEmpty() ? null : found;
  }
}

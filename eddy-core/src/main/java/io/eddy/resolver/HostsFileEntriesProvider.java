package io.eddy.resolver;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.InetAddress;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every address of the names in a hosts file, by the name in lower case. Immutable. */
public final class HostsFileEntriesProvider {
  /**
   * Reads a hosts file, by default the system's, on the calling thread. Lines without an address
   * are skipped, and a missing file has no entries. Of several charsets, the first that yields an
   * entry is used.
   */
  public interface Parser {
    /** Reads the system's hosts file as UTF-8. */
    HostsFileEntriesProvider parse() throws IOException;

    /** Reads the system's hosts file, in the first charset that yields an entry. */
    HostsFileEntriesProvider parse(Charset... charsets) throws IOException;

    /** Reads the file, in the first charset that yields an entry; by default UTF-8. */
    HostsFileEntriesProvider parse(File file, Charset... charsets) throws IOException;

    /** Reads to the end, and closes the reader. */
    HostsFileEntriesProvider parse(Reader reader) throws IOException;

    /** Like {@code parse}, but a failure is logged and gives no entries. */
    HostsFileEntriesProvider parseSilently();

    /** Like {@code parse}, but a failure is logged and gives no entries. */
    HostsFileEntriesProvider parseSilently(Charset... charsets);

    /** Like {@code parse}, but a failure is logged and gives no entries. */
    HostsFileEntriesProvider parseSilently(File file, Charset... charsets);
  }

  private final Map<String, List<InetAddress>> ipv4Entries;
  private final Map<String, List<InetAddress>> ipv6Entries;

  HostsFileEntriesProvider(
      Map<String, List<InetAddress>> ipv4Entries, Map<String, List<InetAddress>> ipv6Entries) {
    this.ipv4Entries = frozen(ipv4Entries);
    this.ipv6Entries = frozen(ipv6Entries);
  }

  private static Map<String, List<InetAddress>> frozen(Map<String, List<InetAddress>> entries) {
    Map<String, List<InetAddress>> copy = new HashMap<>();
    entries.forEach((name, addresses) -> copy.put(name, List.copyOf(addresses)));
    return Collections.unmodifiableMap(copy);
  }

  public static Parser parser() {
    return new HostsFileReader();
  }

  public Map<String, List<InetAddress>> ipv4Entries() {
    return ipv4Entries;
  }

  public Map<String, List<InetAddress>> ipv6Entries() {
    return ipv6Entries;
  }
}

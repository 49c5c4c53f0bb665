package io.eddy.resolver;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;

/** As {@link HostsFileEntriesProvider.Parser}, but keeps only the first address of each version. */
public final class HostsFileParser {
  private HostsFileParser() {}

  public static HostsFileEntries parseSilently() {
    return firstOf(HostsFileEntriesProvider.parser().parseSilently());
  }

  public static HostsFileEntries parseSilently(Charset... charsets) {
    return firstOf(HostsFileEntriesProvider.parser().parseSilently(charsets));
  }

  public static HostsFileEntries parse() throws IOException {
    return firstOf(HostsFileEntriesProvider.parser().parse());
  }

  public static HostsFileEntries parse(File file) throws IOException {
    return firstOf(HostsFileEntriesProvider.parser().parse(file));
  }

  public static HostsFileEntries parse(File file, Charset... charsets) throws IOException {
    return firstOf(HostsFileEntriesProvider.parser().parse(file, charsets));
  }

  public static HostsFileEntries parse(Reader reader) throws IOException {
    return firstOf(HostsFileEntriesProvider.parser().parse(reader));
  }

  private static HostsFileEntries firstOf(HostsFileEntriesProvider all) {
    Map<String, Inet4Address> v4 = new HashMap<>();
    Map<String, Inet6Address> v6 = new HashMap<>();
    all.ipv4Entries().forEach((name, found) -> v4.put(name, (Inet4Address) found.getFirst()));
    all.ipv6Entries().forEach((name, found) -> v6.put(name, (Inet6Address) found.getFirst()));
    return new HostsFileEntries(v4, v6);
  }
}

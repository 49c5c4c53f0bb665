package io.eddy.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.util.NetUtil;
import io.eddy.util.internal.Log;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the format of hosts(5): an address and its names on each line, and comments after '#'. */
final class HostsFileReader implements HostsFileEntriesProvider.Parser {
  private static final Log LOG = new Log(HostsFileEntriesProvider.class);
  private static final HostsFileEntriesProvider EMPTY =
      new HostsFileEntriesProvider(Map.of(), Map.of());

  private static File systemFile() {
    return System.getProperty("os.name", "").startsWith("Windows")
        ? new File(System.getenv("SystemRoot"), "System32/drivers/etc/hosts")
        : new File("/etc/hosts");
  }

  @Override
  public HostsFileEntriesProvider parse() throws IOException {
    return parse(systemFile());
  }

  @Override
  public HostsFileEntriesProvider parse(Charset... charsets) throws IOException {
    return parse(systemFile(), charsets);
  }

  @Override
  public HostsFileEntriesProvider parse(File file, Charset... charsets) throws IOException {
    if (!file.isFile()) return EMPTY;
    for (Charset charset : charsets.length == 0 ? List.of(UTF_8) : List.of(charsets)) {
      HostsFileEntriesProvider entries =
          parse(new InputStreamReader(new FileInputStream(file), charset));
      if (!entries.ipv4Entries().isEmpty() || !entries.ipv6Entries().isEmpty()) return entries;
    }
    return EMPTY;
  }

  @Override
  public HostsFileEntriesProvider parse(Reader reader) throws IOException {
    Map<String, List<InetAddress>> v4 = new HashMap<>();
    Map<String, List<InetAddress>> v6 = new HashMap<>();
    try (var lines = new BufferedReader(reader)) {
      for (String line; (line = lines.readLine()) != null; ) {
        String[] words = line.split("#", 2)[0].strip().split("\\s+", -1);
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(words[0]);
        for (int i = 1; bytes != null && i < words.length; i++) {
          InetAddress address = InetAddress.getByAddress(words[i], bytes);
          (address instanceof Inet4Address ? v4 : v6)
              .computeIfAbsent(words[i].toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
              .add(address);
        }
      }
    }
    return new HostsFileEntriesProvider(v4, v6);
  }

  @Override
  public HostsFileEntriesProvider parseSilently() {
    return parseSilently(systemFile());
  }

  @Override
  public HostsFileEntriesProvider parseSilently(Charset... charsets) {
    return parseSilently(systemFile(), charsets);
  }

  @Override
  public HostsFileEntriesProvider parseSilently(File file, Charset... charsets) {
    try {
      return parse(file, charsets);
    } catch (IOException failure) {
      LOG.warn("Could not read the hosts file " + file, failure);
      return EMPTY;
    }
  }
}

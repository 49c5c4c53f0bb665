package io.eddy.internal.linux;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sides of TCP Fast Open, which {@code net.ipv4.tcp_fastopen} allows separately. */
public enum FastOpen {
  CLIENT(1),
  SERVER(2);

  private final int bit;

  FastOpen(int bit) {
    this.bit = bit;
  }

  public boolean isAllowed() {
    try {
      String setting = Files.readAllLines(Path.of("/proc/sys/net/ipv4/tcp_fastopen")).getFirst();
      return (Integer.parseInt(setting) & bit) != 0;
    } catch (IOException hidden) {
      return false;
    }
  }
}

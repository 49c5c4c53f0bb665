package io.eddy.channel.unix;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The path of a Unix domain socket. The JDK's {@link UnixDomainSocketAddress} works as well.
 * Immutable.
 */
public class DomainSocketAddress extends SocketAddress {
  private static final long serialVersionUID = 1;

  private final String path;

  public DomainSocketAddress(String path) {
    this.path = requireNonNull(path, "path");
  }

  public DomainSocketAddress(File file) {
    this(file.getPath());
  }

  public String path() {
    return path;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DomainSocketAddress that && path.equals(that.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    return path;
  }
}

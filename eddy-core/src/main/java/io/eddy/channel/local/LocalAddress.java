package io.eddy.channel.local;

import static java.util.Objects.requireNonNull;

import java.net.SocketAddress;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A name within this JVM, without regard to case or surrounding space. Immutable. */
public final class LocalAddress extends SocketAddress implements Comparable<LocalAddress> {
  private static final long serialVersionUID = 1;
  private static final AtomicLong SERIAL = new AtomicLong();

  /** Binding to this picks a name that is not in use. */
  public static final LocalAddress ANY = new LocalAddress("ANY");

  private final String id;

  public LocalAddress(String id) {
    this.id = requireNonNull(id, "id").strip().toLowerCase(Locale.ROOT);
    if (this.id.isEmpty()) throw new IllegalArgumentException("A local address needs a name");
  }

  /** A new name each time, which starts with that of the class. */
  public LocalAddress(Class<?> owner) {
    this(owner.getSimpleName() + '/' + SERIAL.incrementAndGet());
  }

  public String id() {
    return id;
  }

  @Override
  public int compareTo(LocalAddress other) {
    return id.compareTo(other.id);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LocalAddress address && id.equals(address.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return "local:" + id;
  }
}

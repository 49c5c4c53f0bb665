package io.eddy.handler.codec.string;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufUtil;
import org.jspecify.annotations.Nullable;

/** What a {@link LineEncoder} ends lines with. Immutable. */
public final class LineSeparator {
  public static final LineSeparator DEFAULT = new LineSeparator(System.lineSeparator());
  public static final LineSeparator UNIX = new LineSeparator("\n");
  public static final LineSeparator WINDOWS = new LineSeparator("\r\n");

  private final String value;

  public LineSeparator(String value) {
    this.value = requireNonNull(value, "value");
  }

  public String value() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LineSeparator that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** The separator's bytes in hex. */
  @Override
  public String toString() {
    return ByteBufUtil.hexDump(value.getBytes(UTF_8));
  }
}

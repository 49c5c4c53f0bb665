package io.eddy.handler.codec.http2;

import io.eddy.handler.codec.Headers;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.util.AsciiString;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a request, a response or trailers. Names are in lower case. A pseudo-header's
 * getter gives null if it is absent. One thread at a time may use it.
 */
public interface Http2Headers extends Headers<CharSequence, CharSequence, Http2Headers> {
  /** The fields that stand for a request's or a response's first line. */
  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the names' arrays.
  enum PseudoHeaderName {
    METHOD(FieldNames.METHOD),
    SCHEME(FieldNames.SCHEME),
    AUTHORITY(FieldNames.AUTHORITY),
    PATH(FieldNames.PATH),
    STATUS(FieldNames.STATUS),
    PROTOCOL(FieldNames.PROTOCOL);

    private final AsciiString value;

    PseudoHeaderName(AsciiString value) {
      this.value = value;
    }

    public AsciiString value() {
      return value;
    }

    public boolean isRequestOnly() {
      return this != STATUS;
    }

    /** Whether it starts with a colon. */
    public static boolean hasPseudoHeaderFormat(CharSequence name) {
      return !name.isEmpty() && name.charAt(0) == ':';
    }

    public static boolean isPseudoHeader(CharSequence name) {
      return getPseudoHeader(name) != null;
    }

    public static boolean isPseudoHeader(AsciiString name) {
      return getPseudoHeader(name) != null;
    }

    public static boolean isPseudoHeader(String name) {
      return getPseudoHeader(name) != null;
    }

    public static @Nullable PseudoHeaderName getPseudoHeader(AsciiString name) {
      return getPseudoHeader((CharSequence) name);
    }

    public static @Nullable PseudoHeaderName getPseudoHeader(CharSequence name) {
      PseudoHeaderName candidate =
          switch (name.length()) {
            case 5 -> PATH;
            case 7 -> name.charAt(2) == 'e' ? METHOD : name.charAt(2) == 'c' ? SCHEME : STATUS;
            case 9 -> PROTOCOL;
            default -> AUTHORITY;
          };
      return candidate.value.contentEquals(name) ? candidate : null;
    }
  }

  /** Gives the pseudo-headers first, as they must be sent. */
  @Override
  Iterator<Map.Entry<CharSequence, CharSequence>> iterator();

  /** Iterates over one name's values, in order. */
  Iterator<CharSequence> valueIterator(CharSequence name);

  /** Sets {@code :method}, such as {@code GET}, which every request needs. */
  Http2Headers method(CharSequence value);

  @Nullable CharSequence method();

  /** Sets {@code :scheme}, usually {@code http} or {@code https}. */
  Http2Headers scheme(CharSequence value);

  @Nullable CharSequence scheme();

  /** Sets {@code :authority}: the host and port, which HTTP/1.1 puts in {@code Host}. */
  Http2Headers authority(CharSequence value);

  @Nullable CharSequence authority();

  /** Sets {@code :path}: the escaped path, with its query. */
  Http2Headers path(CharSequence value);

  @Nullable CharSequence path();

  /** Sets {@code :status}: a response's three-digit code, without a reason. */
  Http2Headers status(CharSequence value);

  @Nullable CharSequence status();

  /**
   * Whether one of the name's values is this one. The flag is about the value's case, not the
   * name's.
   */
  boolean contains(CharSequence name, CharSequence value, boolean caseInsensitive);
}

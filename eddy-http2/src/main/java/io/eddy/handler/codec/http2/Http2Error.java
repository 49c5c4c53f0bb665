package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** The error codes of RFC 9113 section 7. */
@SuppressWarnings("EnumOrdinal") // They are declared in the order of their codes.
public enum Http2Error {
  NO_ERROR,
  PROTOCOL_ERROR,
  INTERNAL_ERROR,
  FLOW_CONTROL_ERROR,
  SETTINGS_TIMEOUT,
  STREAM_CLOSED,
  FRAME_SIZE_ERROR,
  REFUSED_STREAM,
  CANCEL,
  COMPRESSION_ERROR,
  CONNECT_ERROR,
  ENHANCE_YOUR_CALM,
  INADEQUATE_SECURITY,
  HTTP_1_1_REQUIRED;

  public long code() {
    return ordinal();
  }

  /** Returns null for a code that the RFC does not define. */
  public static @Nullable Http2Error valueOf(long code) {
    Http2Error[] all = values();
    return code >= 0 && code < all.length ? all[(int) code] : null;
  }
}

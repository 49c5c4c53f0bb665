package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.util.List;

/** Checks on the names and values of fields. Any thread may call it. */
public final class HttpHeaderValidationUtil {
  /** From RFC 9113 section 8.2.2. */
  private static final List<String> OF_ONE_CONNECTION =
      List.of("connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade");

  private HttpHeaderValidationUtil() {}

  /** Whether the field concerns one connection only, so that HTTP/2 and HTTP/3 forbid it. */
  public static boolean isConnectionHeader(CharSequence name, boolean ignoreTeHeader) {
    for (String each : OF_ONE_CONNECTION) {
      if (AsciiString.contentEqualsIgnoreCase(each, name)) return true;
    }
    return !ignoreTeHeader && HttpHeaderNames.TE.contentEqualsIgnoreCase(name);
  }

  /** Whether this is a {@code TE} field with another value than the one that HTTP/2 allows. */
  public static boolean isTeNotTrailers(CharSequence name, CharSequence value) {
    return HttpHeaderNames.TE.contentEqualsIgnoreCase(name)
        && !HttpHeaderValues.TRAILERS.contentEqualsIgnoreCase(value);
  }

  /**
   * The index of the first character that a value cannot hold, or -1. Those are leading white
   * space, control characters other than a tab, and characters that do not fit a byte.
   */
  public static int validateValidHeaderValue(CharSequence value) {
    if (!value.isEmpty() && Syntax.isBlank(value.charAt(0))) return 0;
    return Ascii.isPrintable(value) ? -1 : Syntax.indexOf(value, Syntax::isUnprintable);
  }

  /** The index of the first character that a token cannot hold, or -1. */
  public static int validateToken(CharSequence token) {
    return Syntax.indexOf(token, Syntax::breaksToken);
  }
}

package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http2.Http2Headers.PseudoHeaderName;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What RFC 9113 sections 8.1, 8.3 and 8.5 ask of a whole message. Each check fails its stream. */
final class MessageRules {
  private MessageRules() {}

  private static Http2Exception malformed(int streamId, String problem) {
    return streamError(streamId, PROTOCOL_ERROR, problem);
  }

  static void checkRequest(int id, Http2Headers headers) throws Http2Exception {
    CharSequence method = headers.method();
    CharSequence path = headers.path();
    CharSequence scheme = headers.scheme();
    if (method == null || !Ascii.isToken(method))
      throw malformed(id, "The request has no valid :method");
    boolean isConnect = is(method, "CONNECT");
    boolean hasProtocol = headers.get(FieldNames.PROTOCOL) != null;
    if (hasProtocol && !isConnect) throw malformed(id, "Only a CONNECT can have :protocol");
    if (isConnect && !hasProtocol) {
      if (headers.authority() == null || path != null || scheme != null)
        throw malformed(id, "A CONNECT must have :authority, and neither :scheme nor :path");
      return;
    }
    if (path == null || scheme == null) throw malformed(id, "The request lacks :scheme or :path");
    checkPath(id, method, path);
  }

  /** For every scheme, since another form could name a host other than the authority. */
  static void checkPath(int id, CharSequence method, CharSequence path) throws Http2Exception {
    if (!path.isEmpty() && path.charAt(0) == '/') return;
    if (!is(path, "*") || !is(method, "OPTIONS"))
      throw malformed(id, "The :path does not start with a slash");
  }

  private static boolean is(CharSequence text, String known) {
    return AsciiString.contentEquals(text, known);
  }

  static void checkResponse(int id, @Nullable CharSequence status) throws Http2Exception {
    if (status == null || status.length() != 3 || number(status) < 100)
      throw malformed(id, "The response has no :status of three digits");
    if (is(status, "101")) throw malformed(id, "HTTP/2 has no status 101");
  }

  static boolean isInformational(@Nullable CharSequence status) {
    return status != null && status.length() == 3 && status.charAt(0) == '1';
  }

  static boolean isBodiless(@Nullable CharSequence status) {
    return status != null && (is(status, "204") || is(status, "304"));
  }

  static void checkTrailers(int id, Http2Headers trailers) throws Http2Exception {
    if (!(trailers instanceof DefaultHttp2Headers) || trailers.isEmpty()) return;
    if (PseudoHeaderName.hasPseudoHeaderFormat(trailers.iterator().next().getKey()))
      throw malformed(id, "Trailers have a pseudo-header");
  }

  /** Returns -1 if there is none. One that is repeated, or has spaces, is rewritten plainly. */
  static long contentLength(int id, Http2Headers headers) throws Http2Exception {
    if (headers.get(HttpHeaderNames.CONTENT_LENGTH) == null) return -1;
    List<CharSequence> values = headers.getAll(HttpHeaderNames.CONTENT_LENGTH);
    long length = -1;
    int count = 0;
    for (CharSequence value : values) {
      for (String part : value.toString().split(",", -1)) {
        long stated = number(part.trim());
        if (stated < 0 || (count++ > 0 && stated != length))
          throw malformed(id, "The content-length is not one number");
        length = stated;
      }
    }
    if (count > 1 || number(values.getFirst()) < 0)
      headers.setLong(HttpHeaderNames.CONTENT_LENGTH, length);
    return length;
  }

  /** Returns -1 unless it is all digits. */
  private static long number(CharSequence text) {
    long value = text.isEmpty() || text.length() > 18 ? -1 : 0;
    for (int i = 0; i < text.length() && value >= 0; i++) {
      int digit = text.charAt(i) - '0';
      value = digit < 0 || digit > 9 ? -1 : value * 10 + digit;
    }
    return value;
  }

  /** Returns what is left of the stated length after this much more of the body. */
  static long countBody(int id, long left, int length, boolean isLast) throws Http2Exception {
    if (left < 0) return left;
    if (length > left) throw malformed(id, "The body is longer than its content-length");
    if (isLast && length < left) throw malformed(id, "The body is shorter than its content-length");
    return left - length;
  }
}

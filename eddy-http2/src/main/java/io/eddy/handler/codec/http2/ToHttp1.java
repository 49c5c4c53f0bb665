package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http2.Http2Headers.PseudoHeaderName;
import io.eddy.handler.codec.http2.HttpConversionUtil.ExtensionHeaderNames;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes HTTP/1.1 heads that say the same when they are sent on, and cannot hide a second message.
 */
final class ToHttp1 {
  private ToHttp1() {}

  static HttpResponseStatus status(int id, @Nullable CharSequence status) throws Http2Exception {
    MessageRules.checkResponse(id, status);
    return HttpResponseStatus.valueOf(Integer.parseInt(String.valueOf(status)));
  }

  static <T extends HttpResponse> T response(
      int id, Http2Headers headers, Function<HttpResponseStatus, T> maker) throws Http2Exception {
    T response = maker.apply(status(id, headers.status()));
    addFields(id, headers, response.headers(), false, false);
    return response;
  }

  static <T extends HttpRequest> T request(
      int id, Http2Headers headers, BiFunction<HttpMethod, String, T> maker) throws Http2Exception {
    CharSequence method = headers.method();
    CharSequence target =
        AsciiString.contentEquals(method, "CONNECT") ? headers.authority() : headers.path();
    if (method == null || target == null || target.isEmpty())
      throw streamError(id, PROTOCOL_ERROR, "The request lacks :method, or a target");
    if (!AsciiString.contentEquals(method, "CONNECT")) MessageRules.checkPath(id, method, target);
    T request;
    try {
      request = maker.apply(HttpMethod.valueOf(method.toString()), asciiTarget(target.toString()));
    } catch (IllegalArgumentException bad) {
      throw streamError(id, PROTOCOL_ERROR, bad, bad.getMessage());
    }
    addFields(id, headers, request.headers(), false, true);
    return request;
  }

  /** Bytes outside ASCII are percent-encoded, as they are when read from HTTP/1.1. */
  private static String asciiTarget(String target) {
    int at = 0;
    while (at < target.length() && target.charAt(at) < 0x80) at++;
    if (at == target.length()) return target;
    var encoded = new StringBuilder();
    for (byte each : target.getBytes(ISO_8859_1)) {
      if (each >= 0) encoded.append((char) each);
      else HexFormat.of().withUpperCase().toHexDigits(encoded.append('%'), each);
    }
    return encoded.toString();
  }

  static void addFields(
      int id, Http2Headers from, HttpHeaders to, boolean isTrailer, boolean isRequest)
      throws Http2Exception {
    try {
      if (isRequest && !isTrailer) addPseudoHeaders(from, to);
      boolean hasHost = isRequest && to.contains(HttpHeaderNames.HOST);
      StringJoiner cookie = null;
      for (Map.Entry<CharSequence, CharSequence> field : from) {
        CharSequence name = field.getKey();
        if (isLeftOut(name, field.getValue(), isTrailer)
            || (hasHost && HttpHeaderNames.HOST.contentEqualsIgnoreCase(name))) continue;
        if (HttpHeaderNames.COOKIE.contentEqualsIgnoreCase(name))
          cookie = requireNonNullElse(cookie, new StringJoiner("; ")).add(field.getValue());
        else to.add(name, field.getValue());
      }
      if (cookie != null)
        to.add(HttpHeaderNames.COOKIE, cookie.toString()); // RFC 9113 section 8.2.3
      if (isRequest && !hasHost && to.getAll(HttpHeaderNames.HOST).size() > 1)
        throw new IllegalArgumentException("The request names more than one host");
    } catch (IllegalArgumentException bad) {
      throw streamError(id, PROTOCOL_ERROR, bad, bad.getMessage());
    }
    if (!isTrailer) to.setInt(ExtensionHeaderNames.STREAM_ID.text(), id);
  }

  private static void addPseudoHeaders(Http2Headers from, HttpHeaders to) {
    CharSequence scheme = from.scheme();
    if (scheme != null) to.set(ExtensionHeaderNames.SCHEME.text(), scheme);
    CharSequence authority = from.authority();
    if (authority != null) to.set(HttpHeaderNames.HOST, checkedHost(authority));
    if (!AsciiString.contentEquals(from.method(), "CONNECT")) return;
    CharSequence path = from.path();
    if (path != null) to.set(ExtensionHeaderNames.PATH.text(), path);
    CharSequence protocol = from.get(FieldNames.PROTOCOL);
    if (protocol != null) to.set(ExtensionHeaderNames.PROTOCOL.text(), protocol);
  }

  private static CharSequence checkedHost(CharSequence authority) {
    if (authority.chars().anyMatch(c -> c <= ' ' || "/?#@\\".indexOf(c) >= 0))
      throw new IllegalArgumentException("The :authority is not a host with an optional port");
    return authority;
  }

  /** These are left out even if the decoder was told not to validate. */
  private static boolean isLeftOut(CharSequence name, CharSequence value, boolean isTrailer) {
    if (PseudoHeaderName.hasPseudoHeaderFormat(name) || ExtensionHeaderNames.includes(name))
      return true;
    if (HttpHeaderNames.TRAILER.contentEqualsIgnoreCase(name)) return true;
    if (Ascii.isLowerCaseToken(name))
      return FieldRules.isConnectionSpecific(name, value)
          || (isTrailer && HttpHeaderNames.CONTENT_LENGTH.contentEquals(name));
    if (Ascii.isToken(name) && !HttpHeaderNames.CONTENT_LENGTH.contentEqualsIgnoreCase(name))
      return FieldRules.isConnectionSpecific(AsciiString.of(name).toLowerCase(), value);
    throw new IllegalArgumentException(FieldRules.problemWithName(name));
  }
}

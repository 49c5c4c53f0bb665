package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpStatusClass;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.codec.http2.HttpConversionUtil.ExtensionHeaderNames;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes HTTP/2 headers of HTTP/1.1 heads, as RFC 9113 sections 8.2 and 8.3 describe. */
final class ToHttp2 {
  private ToHttp2() {}

  /** {@code scheme} is for a request that names none. */
  static Http2Headers head(HttpMessage message, @Nullable CharSequence scheme, boolean validate) {
    Http2Headers out = new DefaultHttp2Headers(validate, message.headers().size() + 4);
    if (message instanceof HttpResponse response) out.status(response.status().codeAsText());
    else if (message instanceof HttpRequest request) addPseudoHeaders(request, scheme, out);
    addFields(message.headers(), out);
    return out;
  }

  private static void addPseudoHeaders(
      HttpRequest request, @Nullable CharSequence fallback, Http2Headers out) {
    HttpHeaders headers = request.headers();
    String target = request.uri();
    String authority = headers.get(HttpHeaderNames.HOST);
    CharSequence scheme = headers.get(ExtensionHeaderNames.SCHEME.text());
    String protocol = headers.get(ExtensionHeaderNames.PROTOCOL.text());
    boolean isConnect = request.method().equals(HttpMethod.CONNECT);
    int slashes = target.startsWith("/") ? -1 : target.indexOf("://");
    if (isConnect && protocol == null) {
      out.method(request.method().asciiName()).authority(target);
      return;
    } else if (isConnect && headers.contains(ExtensionHeaderNames.PATH.text())) {
      target = headers.get(ExtensionHeaderNames.PATH.text(), target);
    } else if (slashes > 0) {
      int end = slashes + 3;
      while (end < target.length() && "/?#".indexOf(target.charAt(end)) < 0) end++;
      scheme = target.substring(0, slashes);
      // Without the user's name and password.
      authority =
          target.substring(Math.max(slashes + 3, target.lastIndexOf('@', end - 1) + 1), end);
      target = target.substring(end);
    }
    if (scheme == null) scheme = fallback;
    if (scheme == null)
      throw new IllegalArgumentException(
          "The request has no scheme. Give it an absolute URI, or an x-http2-scheme header.");
    out.path(asciiPath(target.startsWith("/") || target.equals("*") ? target : '/' + target))
        .scheme(scheme);
    if (authority != null && !authority.isEmpty()) out.authority(authority);
    out.method(request.method().asciiName());
    if (isConnect && protocol != null) out.set(FieldNames.PROTOCOL, protocol);
  }

  /** A character outside ASCII goes as UTF-8, as it does over HTTP/1.1. */
  private static AsciiString asciiPath(String path) {
    return new AsciiString(path, UTF_8);
  }

  static void addFields(HttpHeaders from, Http2Headers to) {
    Set<String> hopByHop = connectionOptions(from);
    boolean sawTe = false;
    for (var fields = from.iteratorCharSequence(); fields.hasNext(); ) {
      Map.Entry<CharSequence, CharSequence> field = fields.next();
      CharSequence name =
          Ascii.isLowerCaseToken(field.getKey())
              ? field.getKey()
              : AsciiString.of(field.getKey()).toLowerCase();
      CharSequence value = FieldRules.trimmed(field.getValue());
      if (HttpHeaderNames.TE.contentEquals(name)) {
        if (!sawTe && from.containsValue(name, HttpHeaderValues.TRAILERS, true))
          to.set(name, HttpHeaderValues.TRAILERS);
        sawTe = true;
      } else if (HttpHeaderNames.COOKIE.contentEquals(name)) {
        // Each cookie then has its own entry in the compression table.
        for (String cookie : value.toString().split("; ", -1)) to.add(name, cookie);
      } else if (!isLeftOut(name, value)
          && (hopByHop.isEmpty() || !hopByHop.contains(name.toString()))) {
        to.add(name, value);
      }
    }
  }

  private static boolean isLeftOut(CharSequence name, CharSequence value) {
    return FieldRules.isConnectionSpecific(name, value)
        || HttpHeaderNames.HOST.contentEquals(name)
        || ExtensionHeaderNames.includes(name);
  }

  private static Set<String> connectionOptions(HttpHeaders headers) {
    if (!headers.contains(HttpHeaderNames.CONNECTION)) return Set.of();
    Set<String> names = new HashSet<>();
    for (String value : headers.getAll(HttpHeaderNames.CONNECTION)) {
      for (String name : value.split(",", -1)) names.add(name.trim().toLowerCase(Locale.ROOT));
    }
    return names;
  }

  /** Whether it is the head of a 1xx, whose empty end follows and has no frame of its own. */
  static boolean startsInterimResponse(Object message) {
    return message instanceof HttpResponse response
        && response.status().codeClass() == HttpStatusClass.INFORMATIONAL
        && !(message instanceof LastHttpContent);
  }

  /** Returns the frames that say the same. They hold a count of their own on the content. */
  static List<Http2StreamFrame> frames(
      HttpObject object, @Nullable CharSequence scheme, boolean validate) {
    // A body that was cut short must not reach the peer looking whole.
    if (object instanceof HttpContent && object.decoderResult().isFailure())
      return List.of(new DefaultHttp2ResetFrame(INTERNAL_ERROR));
    Http2Headers head =
        object instanceof HttpMessage message ? head(message, scheme, validate) : null;
    if (head != null && MessageRules.isInformational(head.status()))
      return List.of(new DefaultHttp2HeadersFrame(head));
    boolean isLast = object instanceof LastHttpContent;
    Http2Headers trailers =
        object instanceof LastHttpContent last && !last.trailingHeaders().isEmpty()
            ? HttpConversionUtil.toHttp2Headers(last.trailingHeaders(), validate)
            : null;
    ByteBuf body =
        object instanceof HttpContent content ? content.content() : Unpooled.EMPTY_BUFFER;
    boolean hasData = body.isReadable() || (head == null && trailers == null);
    List<Http2StreamFrame> frames = new ArrayList<>(3);
    if (head != null)
      frames.add(new DefaultHttp2HeadersFrame(head, isLast && !hasData && trailers == null));
    if (hasData) frames.add(new DefaultHttp2DataFrame(body.retain(), isLast && trailers == null));
    if (trailers != null) frames.add(new DefaultHttp2HeadersFrame(trailers, true));
    return frames;
  }
}

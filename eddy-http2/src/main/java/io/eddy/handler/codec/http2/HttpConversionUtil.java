package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.DefaultHttpResponse;
import io.eddy.handler.codec.http.FullHttpMessage;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.util.AsciiString;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts heads between HTTP/1.1's types and HTTP/2's. Any thread may call it. */
public final class HttpConversionUtil {
  /**
   * HTTP/1.1 headers that carry what only HTTP/2 has. They are never sent, nor taken from a peer.
   */
  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the names' arrays.
  public enum ExtensionHeaderNames {
    STREAM_ID("x-http2-stream-id"),
    SCHEME("x-http2-scheme"),
    PATH("x-http2-path"),
    STREAM_PROMISE_ID("x-http2-stream-promise-id"),
    STREAM_DEPENDENCY_ID("x-http2-stream-dependency-id"),
    STREAM_WEIGHT("x-http2-stream-weight"),
    PROTOCOL("x-http2-protocol");

    private final AsciiString text;

    ExtensionHeaderNames(String text) {
      this.text = AsciiString.cached(text);
    }

    public AsciiString text() {
      return text;
    }

    static boolean includes(CharSequence name) {
      if (!AsciiString.regionMatches(name, true, 0, "x-http2-", 0, 8)) return false;
      return Stream.of(values()).anyMatch(known -> known.text.contentEqualsIgnoreCase(name));
    }
  }

  private HttpConversionUtil() {}

  // To HTTP/1.1. Whatever that cannot say safely is a stream error.

  public static HttpResponseStatus parseStatus(@Nullable CharSequence status)
      throws Http2Exception {
    return ToHttp1.status(0, status);
  }

  public static HttpRequest toHttpRequest(int streamId, Http2Headers headers, boolean validate)
      throws Http2Exception {
    return ToHttp1.request(
        streamId,
        headers,
        (method, uri) -> new DefaultHttpRequest(HttpVersion.HTTP_1_1, method, uri, validate));
  }

  public static HttpResponse toHttpResponse(int streamId, Http2Headers headers, boolean validate)
      throws Http2Exception {
    return ToHttp1.response(
        streamId,
        headers,
        status -> new DefaultHttpResponse(HttpVersion.HTTP_1_1, status, validate));
  }

  /** The caller releases the result, whose content is a new and empty buffer. */
  public static FullHttpRequest toFullHttpRequest(
      int streamId, Http2Headers headers, ByteBufAllocator alloc, boolean validate)
      throws Http2Exception {
    return toFullHttpRequest(streamId, headers, alloc.buffer(0), validate);
  }

  /** Takes the content over, even if it throws. */
  public static FullHttpRequest toFullHttpRequest(
      int streamId, Http2Headers headers, ByteBuf content, boolean validate) throws Http2Exception {
    try {
      return ToHttp1.request(
          streamId,
          headers,
          (method, uri) ->
              new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, method, uri, content, validate));
    } catch (Http2Exception failure) {
      content.release();
      throw failure;
    }
  }

  /** The caller releases the result, whose content is a new and empty buffer. */
  public static FullHttpResponse toFullHttpResponse(
      int streamId, Http2Headers headers, ByteBufAllocator alloc, boolean validate)
      throws Http2Exception {
    return toFullHttpResponse(streamId, headers, alloc.buffer(0), validate);
  }

  /** Takes the content over, even if it throws. */
  public static FullHttpResponse toFullHttpResponse(
      int streamId, Http2Headers headers, ByteBuf content, boolean validate) throws Http2Exception {
    try {
      return ToHttp1.response(
          streamId,
          headers,
          status -> new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, content, validate));
    } catch (Http2Exception failure) {
      content.release();
      throw failure;
    }
  }

  public static void addHttp2ToHttpHeaders(
      int streamId, Http2Headers from, FullHttpMessage to, boolean toTrailers)
      throws Http2Exception {
    ToHttp1.addFields(
        streamId,
        from,
        toTrailers ? to.trailingHeaders() : to.headers(),
        toTrailers,
        to instanceof HttpRequest);
  }

  public static void addHttp2ToHttpHeaders(
      int streamId,
      Http2Headers from,
      HttpHeaders to,
      HttpVersion version,
      boolean isTrailer,
      boolean isRequest)
      throws Http2Exception {
    ToHttp1.addFields(streamId, from, to, isTrailer, isRequest);
    if (!isTrailer) HttpUtil.setKeepAlive(to, version, true);
  }

  // To HTTP/2. Headers that are about one HTTP/1.1 connection are left out.

  /** A request needs a scheme: in its URI, or in an {@code x-http2-scheme} header. */
  public static Http2Headers toHttp2Headers(HttpMessage message, boolean validate) {
    return ToHttp2.head(message, null, validate);
  }

  public static Http2Headers toHttp2Headers(HttpHeaders headers, boolean validate) {
    Http2Headers converted = new DefaultHttp2Headers(validate, headers.size());
    ToHttp2.addFields(headers, converted);
    return converted;
  }

  public static void toHttp2Headers(HttpHeaders from, Http2Headers to) {
    ToHttp2.addFields(from, to);
  }
}

package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.util.NetUtil;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads and sets the headers that govern a connection and a body. Any thread may call it, and the
 * message stays the caller's.
 */
public final class HttpUtil {
  private static final Pattern CHARSET =
      Pattern.compile("(?i)(?:^|[; \\t])charset=(\"?)([^\"; \\t]++)\\1[ \\t]*+(?:;|$)");

  private HttpUtil() {}

  /**
   * Whether the message lets the connection be used again, by its version and {@code Connection}
   * header.
   */
  public static boolean isKeepAlive(HttpMessage message) {
    HttpHeaders headers = message.headers();
    return !headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE, true)
        && (message.protocolVersion().isKeepAliveDefault()
            || headers.containsValue(
                HttpHeaderNames.CONNECTION, HttpHeaderValues.KEEP_ALIVE, true));
  }

  /**
   * Sets {@code Connection} to say whether the connection stays open, or removes it if the
   * version's default says that already.
   */
  public static void setKeepAlive(HttpMessage message, boolean keepAlive) {
    setKeepAlive(message.headers(), message.protocolVersion(), keepAlive);
  }

  /**
   * Sets {@code Connection} to say whether the connection stays open, or removes it if the
   * version's default says that already.
   */
  public static void setKeepAlive(HttpHeaders headers, HttpVersion version, boolean keepAlive) {
    if (keepAlive == version.isKeepAliveDefault()) headers.remove(HttpHeaderNames.CONNECTION);
    else
      headers.set(
          HttpHeaderNames.CONNECTION,
          keepAlive ? HttpHeaderValues.KEEP_ALIVE : HttpHeaderValues.CLOSE);
  }

  /** Throws {@link NumberFormatException} if the header is missing or malformed. */
  public static long getContentLength(HttpMessage message) {
    long length = getContentLength(message, -1L);
    if (length < 0) throw new NumberFormatException("The message has no Content-Length");
    return length;
  }

  /**
   * The {@code Content-Length}, or the default if there is none. A malformed one throws {@link
   * NumberFormatException}.
   */
  public static long getContentLength(HttpMessage message, long defaultValue) {
    String value = message.headers().get(HttpHeaderNames.CONTENT_LENGTH);
    return value == null ? defaultValue : Syntax.contentLength(value);
  }

  /**
   * The {@code Content-Length}, or the default if there is none. A malformed one throws {@link
   * NumberFormatException}.
   */
  public static int getContentLength(HttpMessage message, int defaultValue) {
    return (int) Math.min(Integer.MAX_VALUE, getContentLength(message, (long) defaultValue));
  }

  public static void setContentLength(HttpMessage message, long length) {
    if (length == (int) length)
      message.headers().setInt(HttpHeaderNames.CONTENT_LENGTH, (int) length);
    else message.headers().set(HttpHeaderNames.CONTENT_LENGTH, length);
  }

  public static boolean isContentLengthSet(HttpMessage message) {
    return message.headers().contains(HttpHeaderNames.CONTENT_LENGTH);
  }

  /** Whether this is an HTTP/1.1 request that waits for a 100 before it sends its body. */
  public static boolean is100ContinueExpected(HttpMessage message) {
    return hasExpectation(message)
        && message.headers().contains(HttpHeaderNames.EXPECT, HttpHeaderValues.CONTINUE, true);
  }

  /** HTTP/1.0 has no interim responses, so its expectations are ignored. */
  static boolean hasExpectation(HttpMessage message) {
    return message instanceof HttpRequest
        && message.headers().contains(HttpHeaderNames.EXPECT)
        && message.protocolVersion().compareTo(HTTP_1_1) >= 0;
  }

  public static void set100ContinueExpected(HttpMessage message, boolean expected) {
    if (expected) message.headers().set(HttpHeaderNames.EXPECT, HttpHeaderValues.CONTINUE);
    else message.headers().remove(HttpHeaderNames.EXPECT);
  }

  public static boolean isTransferEncodingChunked(HttpMessage message) {
    return message
        .headers()
        .containsValue(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED, true);
  }

  /**
   * True makes the body chunked, and removes {@code Content-Length}. False removes only that
   * coding.
   */
  public static void setTransferEncodingChunked(HttpMessage message, boolean chunked) {
    HttpHeaders headers = message.headers();
    if (chunked) {
      headers
          .set(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED)
          .remove(HttpHeaderNames.CONTENT_LENGTH);
    } else if (headers.contains(HttpHeaderNames.TRANSFER_ENCODING)) {
      List<String> codings = Syntax.elements(headers, HttpHeaderNames.TRANSFER_ENCODING);
      codings.removeIf(MessageParser::isChunked);
      headers.set(HttpHeaderNames.TRANSFER_ENCODING, codings);
    }
  }

  /**
   * The charset that {@code Content-Type} names, or ISO-8859-1 if it names none that the JVM knows.
   */
  public static Charset getCharset(HttpMessage message) {
    return getCharset(message, ISO_8859_1);
  }

  /**
   * The charset that the content type names, or the default if it names none that the JVM knows.
   */
  public static Charset getCharset(HttpMessage message, Charset defaultCharset) {
    return getCharset(message.headers().get(HttpHeaderNames.CONTENT_TYPE), defaultCharset);
  }

  /**
   * The charset that the content type names, or the default if it names none that the JVM knows.
   */
  public static Charset getCharset(@Nullable CharSequence contentType, Charset defaultCharset) {
    Matcher charset = CHARSET.matcher(contentType == null ? "" : contentType);
    return charset.find() ? Charset.forName(charset.group(2), defaultCharset) : defaultCharset;
  }

  /**
   * The content type without its parameters, such as {@code text/html}, or null if there is none.
   */
  public static @Nullable CharSequence getMimeType(HttpMessage message) {
    String contentType = message.headers().get(HttpHeaderNames.CONTENT_TYPE);
    return contentType == null ? null : getMimeType(contentType);
  }

  /**
   * The content type without its parameters, such as {@code text/html}, or null if there is none.
   */
  public static @Nullable CharSequence getMimeType(CharSequence contentType) {
    String type = contentType.toString().split(";", 2)[0].trim();
    return type.isEmpty() ? null : type;
  }

  /** The host as a URI or {@code Host} has it: an IPv6 address is in brackets. */
  public static String formatHostnameForHttp(InetSocketAddress address) {
    String host = address.getHostString();
    if (host.startsWith("[") || !NetUtil.isValidIpV6Address(host)) return host;
    return '['
        + (address.isUnresolved() ? host : NetUtil.toAddressString(address.getAddress()))
        + ']';
  }

  /** Whether a request's target is a path, as opposed to a whole URI, an authority or "*". */
  public static boolean isOriginForm(String target) {
    return target.startsWith("/");
  }

  public static boolean isAsteriskForm(String target) {
    return target.equals("*");
  }
}

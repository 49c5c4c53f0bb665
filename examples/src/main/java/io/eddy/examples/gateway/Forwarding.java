package io.eddy.examples.gateway;

import static io.eddy.handler.codec.http.HttpHeaderNames.CONNECTION;
import static io.eddy.handler.codec.http.HttpHeaderNames.EXPECT;
import static io.eddy.handler.codec.http.HttpHeaderNames.HOST;
import static io.eddy.handler.codec.http.HttpHeaderNames.TRANSFER_ENCODING;
import static io.eddy.handler.codec.http.HttpHeaderNames.UPGRADE;
import static io.eddy.handler.codec.http.HttpHeaderNames.VIA;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.DefaultHttpResponse;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.codec.http2.Http2StreamChannel;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Rewrites messages for the next hop, by RFC 9110 section 7.6. */
final class Forwarding {
  private static final Set<String> HOP_BY_HOP =
      Set.of("connection", "keep-alive", "proxy-connection", "te", "transfer-encoding", "upgrade");

  /** Naming these in Connection must not change where a message ends, or where it goes. */
  private static final Set<String> ESSENTIAL = Set.of("content-length", "host");

  /** The upstream believes these, so a client may not supply them. */
  private static final Set<String> PROVENANCE =
      Set.of("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto");

  private static final Pattern NOT_ASCII = Pattern.compile("[\\x80-\\xff]");

  private Forwarding() {}

  static HttpRequest request(HttpRequest received, Channel client, String defaultHost) {
    // The codec reads a target as ISO 8859-1 and writes it as UTF-8, so raw bytes need escaping.
    String target =
        NOT_ASCII
            .matcher(received.uri())
            .replaceAll(raw -> "%%%02X".formatted((int) raw.group().charAt(0)));
    var request = new DefaultHttpRequest(HTTP_1_1, received.method(), target);
    HttpHeaders headers = request.headers();
    copyHead(received, client instanceof Http2StreamChannel ? "2" : version(received), headers);
    if (!headers.contains(HOST)) headers.set(HOST, defaultHost);
    if (received.protocolVersion().equals(HTTP_1_0)) headers.remove(EXPECT);
    if (HttpUtil.isTransferEncodingChunked(received))
      HttpUtil.setTransferEncodingChunked(request, true);
    var peer = (InetSocketAddress) requireNonNull(client.remoteAddress());
    headers.set("x-forwarded-for", peer.getAddress().getHostAddress());
    headers.set("x-forwarded-proto", "https");
    return request;
  }

  static HttpResponse response(HttpResponse received) {
    var response = new DefaultHttpResponse(HTTP_1_1, received.status());
    copyHead(received, version(received), response.headers());
    return response;
  }

  /** Takes over a piece of the head's body. Only one with trailers needs any change. */
  static HttpContent content(HttpContent piece, HttpMessage head) {
    if (!(piece instanceof LastHttpContent last) || last.trailingHeaders().isEmpty()) return piece;
    var forwarded = new DefaultLastHttpContent(piece.content());
    copyEndToEnd(head, last.trailingHeaders(), forwarded.trailingHeaders());
    return forwarded;
  }

  private static String version(HttpMessage head) {
    return "1." + head.protocolVersion().minorVersion();
  }

  private static void copyHead(HttpMessage head, String version, HttpHeaders to) {
    copyEndToEnd(head, head.headers(), to);
    to.add(VIA, version + " eddy");
    if (isWebSocket(head)) to.set(CONNECTION, "upgrade").set(UPGRADE, "websocket");
  }

  private static void copyEndToEnd(HttpMessage head, HttpHeaders from, HttpHeaders to) {
    Set<String> dropped = new HashSet<>(elements(head, CONNECTION));
    dropped.removeAll(ESSENTIAL);
    dropped.addAll(HOP_BY_HOP);
    if (head instanceof HttpRequest) dropped.addAll(PROVENANCE);
    for (var field : from) {
      if (!dropped.contains(field.getKey().toLowerCase(Locale.ROOT)))
        to.add(field.getKey(), field.getValue());
    }
  }

  private static List<String> elements(HttpMessage head, CharSequence name) {
    return head.headers().getAll(name).stream()
        .flatMap(list -> Arrays.stream(list.split(",")))
        .map(element -> element.strip().toLowerCase(Locale.ROOT))
        .filter(element -> !element.isEmpty())
        .toList();
  }

  /**
   * Whether this asks for a WebSocket or grants one. Other upgrades, such as h2c, are not passed.
   */
  static boolean isWebSocket(HttpMessage head) {
    if (!head.headers().containsValue(UPGRADE, "websocket", true)) return false;
    if (!(head instanceof HttpRequest request)) return ((HttpResponse) head).status().code() == 101;
    return request.headers().containsValue(CONNECTION, "upgrade", true)
        && request.protocolVersion().equals(HTTP_1_1)
        && !hasBody(request);
  }

  static boolean hasBody(HttpRequest request) {
    return HttpUtil.isTransferEncodingChunked(request)
        || HttpUtil.getContentLength(request, 0L) > 0;
  }

  static boolean hasBody(HttpResponse response, HttpRequest request) {
    int code = response.status().code();
    return code >= 200 && code != 204 && code != 304 && !request.method().equals(HttpMethod.HEAD);
  }

  static boolean endsWithConnection(HttpResponse response, HttpRequest request) {
    return hasBody(response, request)
        && !HttpUtil.isContentLengthSet(response)
        && !HttpUtil.isTransferEncodingChunked(response);
  }

  /** The codec undoes only chunking, so such a body would be garbage without its header. */
  static boolean hasOtherCoding(HttpResponse response) {
    return !elements(response, TRANSFER_ENCODING).stream().allMatch("chunked"::equals);
  }
}

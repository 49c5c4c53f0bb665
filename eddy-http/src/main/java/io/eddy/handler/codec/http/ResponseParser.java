package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;

import io.eddy.util.internal.Ascii;
import java.util.ArrayDeque;
import java.util.List;
import java.util.regex.Pattern;

/** The rules that only responses have. */
final class ResponseParser extends MessageParser {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  /** The methods of the requests that await a response, if an encoder reports them. */
  final ArrayDeque<HttpMethod> asked = new ArrayDeque<>(2);

  boolean httpAfterConnect;
  boolean broken;
  private boolean hasAnswered;

  private HttpVersion version = HTTP_1_1;
  private HttpResponseStatus status = HttpResponseStatus.OK;

  ResponseParser(HttpDecoderConfig config, HttpObjectDecoder decoder) {
    super(config, decoder, true);
  }

  /** A lenient one reads what curl does: spare spaces, and anything but a digit after the code. */
  @Override
  void parseStartLine(byte[] bytes, int from, int to) {
    int versionEnd = Words.nextBelow('!', bytes, from);
    version =
        lenient && namesHttp2(bytes, from, versionEnd)
            ? HTTP_1_1
            : parseVersion(bytes, from, versionEnd);
    int start = versionEnd + 1;
    while (lenient && start < to && bytes[start] == ' ') start++;
    int end = start;
    int code = 0;
    while (end < to && isDigit(bytes[end])) code = code * 10 + bytes[end++] - '0';
    // Servers that have no reason phrase often leave out the space before it too.
    boolean apart = bytes[versionEnd] == ' ' && (end == to || bytes[end] == ' ' || lenient);
    if (!apart || end - start != 3 || code < 100)
      throw new IllegalArgumentException("The status line has no three-digit code");
    String reason = Syntax.text(bytes, end < to && bytes[end] == ' ' ? end + 1 : end, to);
    if (lenient && !Ascii.isPrintable(reason)) reason = CONTROL.matcher(reason).replaceAll(" ");
    status = HttpResponseStatus.valueOf(code, reason.trim());
  }

  /** A gateway may copy the version of the response that it relays. */
  private static boolean namesHttp2(byte[] bytes, int from, int to) {
    String name = to - from == "HTTP/2".length() ? "HTTP/2" : "HTTP/2.0";
    return to - from == name.length() && Words.spell(bytes, from, name);
  }

  @Override
  HttpMessage newHead(DefaultHttpHeaders received, HttpHeaders headers) {
    return new DefaultHttpResponse(version, status, headers);
  }

  @Override
  String[] startLine(DefaultHttpHeaders received) {
    return new String[] {version.text(), Integer.toString(status.code()), status.reasonPhrase()};
  }

  @Override
  long bodyLength(DefaultHttpHeaders headers) {
    if (status.isInterim()) return 0;
    HttpMethod method = asked.poll();
    hasAnswered |= method != null;
    int code = status.code();
    if (code == 101)
      return headers.containsValue(HttpHeaderNames.UPGRADE, HTTP_1_1.ascii, true) ? 0 : TUNNEL;
    if (code / 100 == 2 && HttpMethod.CONNECT.equals(method)) return httpAfterConnect ? 0 : TUNNEL;
    if (code == 204 || code == 304 || HttpMethod.HEAD.equals(method)) return 0;

    return declaredLength(headers, UNTIL_CLOSE);
  }

  /** Old servers say "identity", and one behind a careless proxy says "chunked" twice. */
  @Override
  List<String> transferCodings(HttpHeaders headers) {
    List<String> codings = Syntax.elements(headers, HttpHeaderNames.TRANSFER_ENCODING);
    int stated = codings.size();
    codings.removeIf(HttpHeaderValues.IDENTITY::contentEqualsIgnoreCase);
    while (codings.size() > 1
        && isChunked(codings.getLast())
        && isChunked(codings.get(codings.size() - 2))) codings.removeLast();
    if (codings.isEmpty()) headers.remove(HttpHeaderNames.TRANSFER_ENCODING);
    else if (codings.size() < stated)
      headers.set(HttpHeaderNames.TRANSFER_ENCODING, String.join(", ", codings));
    return codings;
  }

  /**
   * Whether this byte follows the last answer, and can start neither a response nor a blank line.
   */
  boolean isSurplus(byte next) {
    return hasAnswered && asked.isEmpty() && isBetweenMessages() && "H\r\n".indexOf(next) < 0;
  }

  @Override
  long codedLength(List<String> codings) {
    return isChunked(codings.getLast()) ? CHUNKED : UNTIL_CLOSE;
  }

  static FullHttpResponse placeholder() {
    return new DefaultFullHttpResponse(HTTP_1_0, new HttpResponseStatus(999, "Unknown"));
  }

  @Override
  void failed(HttpObject failure, RuntimeException cause) {
    broken = true;
  }
}

package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;

import io.eddy.util.internal.Ascii;
import java.util.ArrayDeque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules that only responses have. */
final class ResponseParser extends MessageParser {
  /** What curl reads. */
  private static final Pattern LOOSE_STATUS_LINE =
      Pattern.compile("(?is)HTTP/(1\\.\\d|2(?:\\.0)?) ++([1-9]\\d\\d)(?!\\d)(.*+)");

  /** The methods of the requests that await a response, if an encoder reports them. */
  final ArrayDeque<HttpMethod> asked = new ArrayDeque<>(2);

  boolean httpAfterConnect;
  boolean broken;
  private boolean hasAnswered;

  private HttpVersion version = HTTP_1_1;
  private HttpResponseStatus status = HttpResponseStatus.OK;

  ResponseParser(HttpDecoderConfig config) {
    super(config, true);
  }

  @Override
  void parseStartLine(byte[] bytes, int from, int to) {
    int start = from + VERSION_LENGTH + 1;
    int end = start + 3;
    // Servers that have no reason phrase often leave out the space before it too.
    boolean sound = end <= to && bytes[start - 1] == ' ' && (end == to || bytes[end] == ' ');
    int code = 0;
    for (int at = start; sound && at < end; at++) {
      sound = isDigit(bytes[at]);
      code = code * 10 + bytes[at] - '0';
    }
    String reason = sound ? Syntax.text(bytes, Math.min(end + 1, to), to) : "";
    boolean usual = sound && Words.at(bytes, from) == USUAL_VERSION && Ascii.isPrintable(reason);
    if (!usual && isLenient() && parseLoosely(Syntax.text(bytes, from, to))) return;
    version = parseVersion(bytes, from, Math.min(to, from + VERSION_LENGTH));
    if (!sound || code < 100)
      throw new IllegalArgumentException("The status line has no three-digit code");
    status = HttpResponseStatus.valueOf(code, reason);
  }

  private boolean parseLoosely(String line) {
    Matcher parts = LOOSE_STATUS_LINE.matcher(line);
    if (!parts.matches()) return false;
    version = parts.group(1).equals("1.0") ? HTTP_1_0 : HTTP_1_1;
    String reason = parts.group(3).replaceAll("\\p{Cntrl}", " ").trim();
    status = HttpResponseStatus.valueOf(Integer.parseInt(parts.group(2)), reason);
    return true;
  }

  @Override
  HttpMessage newHead(DefaultHttpHeaders headers) {
    return new DefaultHttpResponse(version, status, headers);
  }

  @Override
  long bodyLength(HttpMessage message, DefaultHttpHeaders headers) {
    if (status.isInterim()) return 0;
    HttpMethod method = asked.poll();
    hasAnswered |= method != null;
    int code = status.code();
    if (code == 101)
      return headers.containsValue(HttpHeaderNames.UPGRADE, HTTP_1_1.ascii, true) ? 0 : TUNNEL;
    if (code / 100 == 2 && HttpMethod.CONNECT.equals(method)) return httpAfterConnect ? 0 : TUNNEL;
    if (code == 204 || code == 304 || HttpMethod.HEAD.equals(method)) return 0;
    if (headers.contains(HttpHeaderNames.TRANSFER_ENCODING)) dropNeedlessCodings(headers);
    return declaredLength(headers, UNTIL_CLOSE);
  }

  /** Old servers say "identity", and one behind a careless proxy says "chunked" twice. */
  private static void dropNeedlessCodings(HttpHeaders headers) {
    List<String> codings = Syntax.elements(headers, HttpHeaderNames.TRANSFER_ENCODING);
    int stated = codings.size();
    codings.removeIf(HttpHeaderValues.IDENTITY::contentEqualsIgnoreCase);
    while (codings.size() > 1
        && isChunked(codings.getLast())
        && isChunked(codings.get(codings.size() - 2))) codings.removeLast();
    if (codings.isEmpty()) headers.remove(HttpHeaderNames.TRANSFER_ENCODING);
    else if (codings.size() < stated)
      headers.set(HttpHeaderNames.TRANSFER_ENCODING, String.join(", ", codings));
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

  @Override
  FullHttpMessage newPlaceholder() {
    return placeholder();
  }

  static FullHttpResponse placeholder() {
    return new DefaultFullHttpResponse(HTTP_1_0, new HttpResponseStatus(999, "Unknown"));
  }

  @Override
  void failed(HttpContent failure, RuntimeException cause) {
    broken = true;
  }
}

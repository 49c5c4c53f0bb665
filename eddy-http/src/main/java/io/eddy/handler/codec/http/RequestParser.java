package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that only requests have. */
final class RequestParser extends MessageParser {
  /** Hears of each request, if an encoder answers them. */
  @Nullable Exchanges exchanges;

  // The request line, as places in its head: a reference would cost a fence to store.
  private int methodStart;
  private int methodEnd;
  private int uriEnd;
  private boolean http10;

  /** A proxy in front may have taken what follows for a body: RFC 9112 section 6.1. */
  private boolean mustBeLast;

  RequestParser(HttpDecoderConfig config, HttpObjectDecoder decoder) {
    super(config, decoder, false);
  }

  @Override
  void parseStartLine(byte[] bytes, int from, int to) {
    if (mustBeLast)
      throw new IllegalArgumentException("A request follows one whose end is ambiguous");
    methodStart = from;
    methodEnd = Words.tokenEnd(bytes, from);
    uriEnd = Words.nextBelow('!', bytes, methodEnd + 1);
    if (methodEnd == from
        || bytes[methodEnd] != ' '
        || uriEnd == methodEnd + 1
        || bytes[uriEnd] != ' ') {
      throw new IllegalArgumentException(
          "The request line is not a method, a target and a version, one space apart");
    }
    http10 = parseVersion(bytes, uriEnd + 1, to) == HTTP_1_0;
  }

  /** Whoever upgrades writes a 101 and drops the codec at once, so its turn must have come. */
  @Override
  boolean mustWait(DefaultHttpHeaders headers) {
    return exchanges != null
        && headers.contains(HttpHeaderNames.UPGRADE)
        && exchanges.owesAnswers();
  }

  @Override
  HttpMessage newHead(DefaultHttpHeaders received, HttpHeaders headers) {
    byte[] bytes = received.head();
    return new DefaultHttpRequest(
        HttpMethod.valueOf(bytes, methodStart, methodEnd),
        Syntax.target(bytes, methodEnd + 1, uriEnd),
        http10 ? HTTP_1_0 : HTTP_1_1,
        headers);
  }

  @Override
  String[] startLine(DefaultHttpHeaders received) {
    byte[] bytes = received.head();
    return new String[] {
      HttpMethod.valueOf(bytes, methodStart, methodEnd).name(),
      Syntax.target(bytes, methodEnd + 1, uriEnd),
      (http10 ? HTTP_1_0 : HTTP_1_1).text()
    };
  }

  @Override
  long bodyLength(DefaultHttpHeaders headers) {
    if (repeats(headers, HttpHeaderNames.HOST))
      throw new IllegalArgumentException("Host is repeated");
    int host = headers.indexOf(HttpHeaderNames.HOST, 0);
    if (host >= 0 && !headers.isAuthority(host))
      throw new IllegalArgumentException("Host is not a host and a port");
    if (http10 && headers.contains(HttpHeaderNames.TRANSFER_ENCODING))
      ambiguous(headers, "HTTP/1.0 has no Transfer-Encoding");
    return declaredLength(headers, 0);
  }

  @Override
  void begun(HttpMessage message) {
    if (exchanges != null) exchanges.begin((HttpRequest) message);
  }

  @Override
  void toleratedAmbiguity(HttpHeaders headers) {
    headers.set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    mustBeLast = true;
  }

  @Override
  List<String> transferCodings(HttpHeaders headers) {
    List<String> codings = Syntax.elements(headers, HttpHeaderNames.TRANSFER_ENCODING);
    if (codings.isEmpty()) throw malformedCodings();
    return codings;
  }

  @Override
  long codedLength(List<String> codings) {
    if (!isChunked(codings.getLast()))
      throw new IllegalArgumentException("The last transfer coding is not chunked");
    throw new UnsupportedHttpException(
        HttpResponseStatus.NOT_IMPLEMENTED, "Only the chunked transfer coding is supported");
  }

  /** HTTP/1.0, so that a handler which heeds keep-alive closes the connection. */
  static DefaultFullHttpRequest placeholder() {
    return new DefaultFullHttpRequest(HTTP_1_0, HttpMethod.GET, "/bad-request");
  }

  @Override
  void failed(HttpObject failure, RuntimeException cause) {
    if (exchanges == null) return;
    if (failure instanceof HttpRequest request) exchanges.begin(request);
    exchanges.refuseLatest(
        cause, failure instanceof HttpRequest || failure instanceof LastHttpContent);
  }
}

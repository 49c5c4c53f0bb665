package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.util.AsciiString;

/**
 * Encodes requests. A full one with a body and no declared length gets a Content-Length. It runs on
 * its context's executor, and releases what it encodes.
 */
public class HttpRequestEncoder extends HttpObjectEncoder<HttpRequest> {
  public HttpRequestEncoder() {}

  @Override
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return !(message instanceof HttpResponse) && super.acceptOutboundMessage(message);
  }

  @Override
  final void writeStartLine(HeadWriter head, HttpRequest request) {
    String uri = Syntax.uri(request.uri());
    head.text(request.method().asciiName())
        .space()
        .text(uri.isEmpty() ? "/" : new AsciiString(uri, UTF_8))
        .space()
        .text(request.protocolVersion().ascii)
        .endLine();
  }

  @Override
  final Body bodyOf(HttpRequest request) {
    return Body.AS_DECLARED;
  }

  /** The server would read an undeclared body as the next request. */
  @Override
  final void frameUndeclared(HeadWriter head, HttpRequest request, Body body) {
    if (request instanceof FullHttpRequest full && full.content().isReadable())
      head.field(HttpHeaderNames.CONTENT_LENGTH, full.content().readableBytes());
    else if (!request.method().equals(HttpMethod.CONNECT)
        && !request.headers().contains(HttpHeaderNames.UPGRADE)) forbidBody();
  }
}

package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.AsciiString;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Encodes requests. A full one with a body and no declared length gets a Content-Length. It runs on
 * its context's executor, and releases what it encodes.
 */
public class HttpRequestEncoder extends HttpObjectEncoder<HttpRequest> {
  private static final Pattern BEFORE_PATH = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+://[^/?#]*+");

  public HttpRequestEncoder() {}

  @Override
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return !(message instanceof HttpResponse) && super.acceptOutboundMessage(message);
  }

  /** It gives a compiled subclass the descriptor that it calls. */
  @Override
  protected void encodeInitialLine(ByteBuf buffer, HttpRequest request) throws Exception {
    super.encodeInitialLine(buffer, request);
  }

  @Override
  final void writeStartLine(HeadWriter head, HttpRequest request) {
    String uri = withPath(Syntax.uri(request.uri()), request.method());
    head.text(request.method().asciiName())
        .space()
        .text(new AsciiString(uri, UTF_8))
        .space()
        .text(request.protocolVersion().ascii)
        .endLine();
  }

  /** Puts in "/" for an empty path, except where RFC 9112 section 3.2.4 makes that mean "*". */
  private static String withPath(String uri, HttpMethod method) {
    if (uri.isEmpty()) return "/";
    if (uri.startsWith("/")) return uri;
    Matcher origin = BEFORE_PATH.matcher(uri);
    if (!origin.lookingAt()) return uri;
    String rest = uri.substring(origin.end());
    boolean wholeServer = rest.isEmpty() && method.equals(HttpMethod.OPTIONS);
    return wholeServer || rest.startsWith("/") ? uri : origin.group() + '/' + rest;
  }

  @Override
  final Body bodyOf(HttpRequest request) {
    return Body.AS_DECLARED;
  }

  /** The server would read an undeclared body as the next request. */
  @Override
  final void frameUndeclared(HeadWriter head, HttpRequest request, Body body) {
    if (body == Body.FORBIDDEN) return;
    if (request instanceof FullHttpRequest full && full.content().isReadable())
      head.field(HttpHeaderNames.CONTENT_LENGTH, full.content().readableBytes());
    else if (!request.method().equals(HttpMethod.CONNECT)
        && !request.headers().contains(HttpHeaderNames.UPGRADE)) forbidBody();
  }
}

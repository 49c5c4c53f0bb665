package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The head of a request, for one thread at a time. A space or a control character in its URI is
 * refused.
 */
public class DefaultHttpRequest extends DefaultHttpMessage implements HttpRequest {
  private HttpMethod method;
  private String uri;

  /** How many requests came before it on its connection, or -1. It lets an answer wait its turn. */
  long ordinal = -1;

  public DefaultHttpRequest(HttpVersion version, HttpMethod method, String uri) {
    this(version, method, uri, true);
  }

  public DefaultHttpRequest(
      HttpVersion version, HttpMethod method, String uri, boolean validateHeaders) {
    this(version, method, uri, new DefaultHttpHeaders(validateHeaders));
  }

  public DefaultHttpRequest(
      HttpVersion version, HttpMethod method, String uri, HttpHeadersFactory headers) {
    this(version, method, uri, headers.newHeaders());
  }

  public DefaultHttpRequest(
      HttpVersion version, HttpMethod method, String uri, HttpHeaders headers) {
    this(requireNonNull(method, "method"), Syntax.uri(uri), version, headers);
  }

  /** For a URI that the parser has checked. */
  DefaultHttpRequest(HttpMethod method, String uri, HttpVersion version, HttpHeaders headers) {
    super(version, headers);
    this.method = method;
    this.uri = uri;
  }

  /** For a request that is handed on instead of another. */
  final void takePlaceOf(HttpMessage original) {
    ordinal = ordinalOf(original);
  }

  static long ordinalOf(HttpMessage message) {
    return message instanceof DefaultHttpRequest request ? request.ordinal : -1;
  }

  @Override
  public HttpMethod method() {
    return method;
  }

  @Override
  public String uri() {
    return uri;
  }

  @Override
  public HttpRequest setMethod(HttpMethod method) {
    this.method = requireNonNull(method, "method");
    return this;
  }

  @Override
  public HttpRequest setUri(String uri) {
    this.uri = Syntax.uri(uri);
    return this;
  }

  @Override
  public HttpRequest setProtocolVersion(HttpVersion version) {
    super.setProtocolVersion(version);
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttpRequest that
        && method.equals(that.method)
        && uri.equals(that.uri)
        && super.equals(that);
  }

  @Override
  public int hashCode() {
    return Objects.hash(method, uri, super.hashCode());
  }

  @Override
  public String toString() {
    return describe(method + " " + uri + ' ' + protocolVersion());
  }
}

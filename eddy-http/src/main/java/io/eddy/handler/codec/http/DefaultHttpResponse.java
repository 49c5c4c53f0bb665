package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The head of a response. One thread at a time may use it. */
public class DefaultHttpResponse extends DefaultHttpMessage implements HttpResponse {
  private HttpResponseStatus status;

  public DefaultHttpResponse(HttpVersion version, HttpResponseStatus status) {
    this(version, status, true);
  }

  public DefaultHttpResponse(
      HttpVersion version, HttpResponseStatus status, boolean validateHeaders) {
    this(version, status, new DefaultHttpHeaders(validateHeaders));
  }

  public DefaultHttpResponse(
      HttpVersion version, HttpResponseStatus status, HttpHeadersFactory headers) {
    this(version, status, headers.newHeaders());
  }

  public DefaultHttpResponse(HttpVersion version, HttpResponseStatus status, HttpHeaders headers) {
    super(version, headers);
    this.status = requireNonNull(status, "status");
  }

  @Override
  public HttpResponseStatus status() {
    return status;
  }

  @Override
  public HttpResponse setStatus(HttpResponseStatus status) {
    this.status = requireNonNull(status, "status");
    return this;
  }

  @Override
  public HttpResponse setProtocolVersion(HttpVersion version) {
    super.setProtocolVersion(version);
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttpResponse that
        && status.equals(that.status)
        && super.equals(that);
  }

  @Override
  public int hashCode() {
    return Objects.hash(status, super.hashCode());
  }

  @Override
  public String toString() {
    return describe(protocolVersion() + " " + status);
  }
}

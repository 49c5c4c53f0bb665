package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the heads of requests and responses share. One thread at a time may use it. */
public abstract class DefaultHttpMessage extends DefaultHttpObject implements HttpMessage {
  private final HttpHeaders headers;
  private HttpVersion version;

  protected DefaultHttpMessage(HttpVersion version) {
    this(version, new DefaultHttpHeaders());
  }

  protected DefaultHttpMessage(HttpVersion version, HttpHeaders headers) {
    this.version = requireNonNull(version, "version");
    this.headers = requireNonNull(headers, "headers");
  }

  @Override
  public HttpHeaders headers() {
    return headers;
  }

  @Override
  public HttpVersion protocolVersion() {
    return version;
  }

  @Override
  public HttpMessage setProtocolVersion(HttpVersion version) {
    this.version = requireNonNull(version, "version");
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttpMessage that
        && version.equals(that.version)
        && headers.equals(that.headers)
        && decoderResult().equals(that.decoderResult());
  }

  @Override
  public int hashCode() {
    return Objects.hash(version, headers);
  }

  final String describe(String startLine) {
    return getClass().getSimpleName()
        + '('
        + startLine
        + ", "
        + headers
        + ", "
        + decoderResult()
        + ')';
  }
}

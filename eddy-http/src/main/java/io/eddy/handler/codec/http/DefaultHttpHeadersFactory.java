package io.eddy.handler.codec.http;

/** Makes {@link DefaultHttpHeaders}. Immutable. */
public final class DefaultHttpHeadersFactory implements HttpHeadersFactory {
  private static final DefaultHttpHeadersFactory VALIDATING = new DefaultHttpHeadersFactory(true);

  private final boolean validate;

  private DefaultHttpHeadersFactory(boolean validate) {
    this.validate = validate;
  }

  public static DefaultHttpHeadersFactory headersFactory() {
    return VALIDATING;
  }

  /** The encoder leaves out trailers that would change the framing. */
  public static DefaultHttpHeadersFactory trailersFactory() {
    return VALIDATING;
  }

  public DefaultHttpHeadersFactory withValidation(boolean validate) {
    return new DefaultHttpHeadersFactory(validate);
  }

  boolean validates() {
    return validate;
  }

  @Override
  public HttpHeaders newHeaders() {
    return new DefaultHttpHeaders(validate);
  }

  @Override
  public HttpHeaders newEmptyHeaders() {
    return newHeaders();
  }
}

package io.eddy.handler.codec.http;

import io.eddy.handler.codec.DefaultHeaders;

/** Makes {@link DefaultHttpHeaders}. Immutable. */
public final class DefaultHttpHeadersFactory implements HttpHeadersFactory {
  private static final DefaultHttpHeadersFactory VALIDATING =
      new DefaultHttpHeadersFactory(FieldChecks.SYNTAX);

  private final FieldChecks checks;

  private DefaultHttpHeadersFactory(FieldChecks checks) {
    this.checks = checks;
  }

  public static DefaultHttpHeadersFactory headersFactory() {
    return VALIDATING;
  }

  /** The encoder leaves out trailers that would change the framing. */
  public static DefaultHttpHeadersFactory trailersFactory() {
    return VALIDATING;
  }

  public DefaultHttpHeadersFactory withValidation(boolean validate) {
    return new DefaultHttpHeadersFactory(FieldChecks.standard(validate));
  }

  public DefaultHttpHeadersFactory withNameValidation(boolean validate) {
    return withNameValidator(FieldChecks.standard(validate).names());
  }

  public DefaultHttpHeadersFactory withValueValidation(boolean validate) {
    return withValueValidator(FieldChecks.standard(validate).values());
  }

  /** It takes the place of the usual check. A malformed field still cannot be written. */
  public DefaultHttpHeadersFactory withNameValidator(
      DefaultHeaders.NameValidator<CharSequence> validator) {
    return new DefaultHttpHeadersFactory(FieldChecks.of(validator, checks.values()));
  }

  /** It takes the place of the usual check. A malformed field still cannot be written. */
  public DefaultHttpHeadersFactory withValueValidator(
      DefaultHeaders.ValueValidator<CharSequence> validator) {
    return new DefaultHttpHeadersFactory(FieldChecks.of(checks.names(), validator));
  }

  public DefaultHeaders.NameValidator<CharSequence> getNameValidator() {
    return checks.names();
  }

  public DefaultHeaders.ValueValidator<CharSequence> getValueValidator() {
    return checks.values();
  }

  public boolean isValidatingHeaderNames() {
    return !checks.names().equals(FieldChecks.NONE.names());
  }

  public boolean isValidatingHeaderValues() {
    return !checks.values().equals(FieldChecks.NONE.values());
  }

  /** Whether the scanner's own checks are the same as its headers'. */
  boolean isStandard() {
    return checks.isSyntax() || checks.equals(FieldChecks.NONE);
  }

  boolean validates() {
    return checks.isSyntax();
  }

  @Override
  public HttpHeaders newHeaders() {
    return new DefaultHttpHeaders(checks);
  }

  @Override
  public HttpHeaders newEmptyHeaders() {
    return newHeaders();
  }
}

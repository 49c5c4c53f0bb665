package io.eddy.handler.codec.http2;

/** Builds an {@link InboundHttp2ToHttpAdapter}. */
public final class InboundHttp2ToHttpAdapterBuilder
    extends AbstractInboundHttp2ToHttpAdapterBuilder<
        InboundHttp2ToHttpAdapter, InboundHttp2ToHttpAdapterBuilder> {
  public InboundHttp2ToHttpAdapterBuilder(Http2Connection connection) {
    super(connection);
  }

  @Override
  public InboundHttp2ToHttpAdapterBuilder maxContentLength(int bytes) {
    return super.maxContentLength(bytes);
  }

  @Override
  public InboundHttp2ToHttpAdapterBuilder validateHttpHeaders(boolean validate) {
    return super.validateHttpHeaders(validate);
  }

  @Override
  public InboundHttp2ToHttpAdapterBuilder propagateSettings(boolean propagate) {
    return super.propagateSettings(propagate);
  }

  @Override
  public InboundHttp2ToHttpAdapter build() {
    return super.build();
  }

  @Override
  protected InboundHttp2ToHttpAdapter build(
      Http2Connection connection,
      int maxContentLength,
      boolean validateHttpHeaders,
      boolean propagateSettings) {
    return new InboundHttp2ToHttpAdapter(
        connection, maxContentLength, validateHttpHeaders, propagateSettings);
  }
}

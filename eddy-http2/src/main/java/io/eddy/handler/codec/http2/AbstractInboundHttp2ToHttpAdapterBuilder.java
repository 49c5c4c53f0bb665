package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

/** A base for builders of an {@link InboundHttp2ToHttpAdapter} or a subclass. */
public abstract class AbstractInboundHttp2ToHttpAdapterBuilder<
    T extends InboundHttp2ToHttpAdapter, B extends AbstractInboundHttp2ToHttpAdapterBuilder<T, B>> {
  private final Http2Connection connection;
  private int maxContentLength;
  private boolean validateHttpHeaders;
  private boolean propagateSettings;

  protected AbstractInboundHttp2ToHttpAdapterBuilder(Http2Connection connection) {
    this.connection = requireNonNull(connection, "connection");
  }

  @SuppressWarnings("unchecked") // B is the subclass.
  protected final B self() {
    return (B) this;
  }

  protected Http2Connection connection() {
    return connection;
  }

  protected int maxContentLength() {
    return maxContentLength;
  }

  /** The longest body to gather. It must be set. */
  protected B maxContentLength(int bytes) {
    maxContentLength = bytes;
    return self();
  }

  protected boolean isValidateHttpHeaders() {
    return validateHttpHeaders;
  }

  /** Whether the messages' headers check each field that is added to them. Default: false. */
  protected B validateHttpHeaders(boolean validate) {
    validateHttpHeaders = validate;
    return self();
  }

  protected boolean isPropagateSettings() {
    return propagateSettings;
  }

  /** Whether to fire the peer's {@link Http2Settings} as a message. Default: false. */
  protected B propagateSettings(boolean propagate) {
    propagateSettings = propagate;
    return self();
  }

  /**
   * Makes the adapter, and adds it as a listener of the connection. It still has to be set as the
   * handler's frame listener.
   *
   * @throws IllegalStateException if the subclass's {@code build} throws
   */
  protected T build() {
    try {
      T adapter =
          build(connection(), maxContentLength(), isValidateHttpHeaders(), isPropagateSettings());
      connection.addListener(adapter);
      return adapter;
    } catch (Exception failure) {
      throw new IllegalStateException(
          "The adapter could not be built: " + failure.getMessage(), failure);
    }
  }

  /** Constructs the adapter from the settings. */
  protected abstract T build(
      Http2Connection connection,
      int maxContentLength,
      boolean validateHttpHeaders,
      boolean propagateSettings)
      throws Exception;
}

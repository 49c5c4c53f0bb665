package io.eddy.handler.codec.http.websocketx;

/** What a frame decoder accepts. Immutable. */
public final class WebSocketDecoderConfig {
  private final int maxFramePayloadLength;
  private final boolean expectMaskedFrames;
  private final boolean allowMaskMismatch;
  private final boolean allowExtensions;
  private final boolean closeOnProtocolViolation;
  private final boolean withUTF8Validator;

  private WebSocketDecoderConfig(Builder builder) {
    maxFramePayloadLength = builder.maxFramePayloadLength;
    expectMaskedFrames = builder.expectMaskedFrames;
    allowMaskMismatch = builder.allowMaskMismatch;
    allowExtensions = builder.allowExtensions;
    closeOnProtocolViolation = builder.closeOnProtocolViolation;
    withUTF8Validator = builder.withUTF8Validator;
  }

  public static Builder newBuilder() {
    return new Builder();
  }

  public Builder toBuilder() {
    return newBuilder()
        .maxFramePayloadLength(maxFramePayloadLength)
        .expectMaskedFrames(expectMaskedFrames)
        .allowMaskMismatch(allowMaskMismatch)
        .allowExtensions(allowExtensions)
        .closeOnProtocolViolation(closeOnProtocolViolation)
        .withUTF8Validator(withUTF8Validator);
  }

  public int maxFramePayloadLength() {
    return maxFramePayloadLength;
  }

  public boolean expectMaskedFrames() {
    return expectMaskedFrames;
  }

  public boolean allowMaskMismatch() {
    return allowMaskMismatch;
  }

  public boolean allowExtensions() {
    return allowExtensions;
  }

  public boolean closeOnProtocolViolation() {
    return closeOnProtocolViolation;
  }

  public boolean withUTF8Validator() {
    return withUTF8Validator;
  }

  /** Starts from the defaults. */
  public static final class Builder {
    private int maxFramePayloadLength = FrameFormat.DEFAULT_MAX_PAYLOAD;
    private boolean expectMaskedFrames = true;
    private boolean allowMaskMismatch;
    private boolean allowExtensions;
    private boolean closeOnProtocolViolation = true;
    private boolean withUTF8Validator = true;

    private Builder() {}

    /** Default: 64 KiB. */
    public Builder maxFramePayloadLength(int value) {
      maxFramePayloadLength = value;
      return this;
    }

    /** True, the default, for a server. */
    public Builder expectMaskedFrames(boolean value) {
      expectMaskedFrames = value;
      return this;
    }

    public Builder allowMaskMismatch(boolean value) {
      allowMaskMismatch = value;
      return this;
    }

    /** Whether the reserved bits may be set. Default: false. */
    public Builder allowExtensions(boolean value) {
      allowExtensions = value;
      return this;
    }

    /** Default: true. */
    public Builder closeOnProtocolViolation(boolean value) {
      closeOnProtocolViolation = value;
      return this;
    }

    /** Default: true. */
    public Builder withUTF8Validator(boolean value) {
      withUTF8Validator = value;
      return this;
    }

    public WebSocketDecoderConfig build() {
      return new WebSocketDecoderConfig(this);
    }
  }
}

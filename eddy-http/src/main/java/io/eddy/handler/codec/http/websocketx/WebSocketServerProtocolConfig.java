package io.eddy.handler.codec.http.websocketx;

import org.jspecify.annotations.Nullable;

/** The settings of a {@link WebSocketServerProtocolHandler}. Immutable. */
public final class WebSocketServerProtocolConfig {
  private final String websocketPath;
  private final @Nullable String subprotocols;
  private final boolean checkStartsWith;
  private final long handshakeTimeoutMillis;
  private final long forceCloseTimeoutMillis;
  private final boolean handleCloseFrames;
  private final @Nullable WebSocketCloseStatus sendCloseFrame;
  private final boolean dropPongFrames;
  private final WebSocketDecoderConfig decoderConfig;

  private WebSocketServerProtocolConfig(Builder builder) {
    websocketPath = builder.websocketPath;
    subprotocols = builder.subprotocols;
    checkStartsWith = builder.checkStartsWith;
    handshakeTimeoutMillis = builder.handshakeTimeoutMillis;
    forceCloseTimeoutMillis = builder.forceCloseTimeoutMillis;
    handleCloseFrames = builder.handleCloseFrames;
    sendCloseFrame = builder.sendCloseFrame;
    dropPongFrames = builder.dropPongFrames;
    decoderConfig = builder.decoderConfig;
  }

  public static Builder newBuilder() {
    return new Builder();
  }

  public Builder toBuilder() {
    return newBuilder()
        .websocketPath(websocketPath)
        .subprotocols(subprotocols)
        .checkStartsWith(checkStartsWith)
        .handshakeTimeoutMillis(handshakeTimeoutMillis)
        .forceCloseTimeoutMillis(forceCloseTimeoutMillis)
        .handleCloseFrames(handleCloseFrames)
        .sendCloseFrame(sendCloseFrame)
        .dropPongFrames(dropPongFrames)
        .decoderConfig(decoderConfig);
  }

  public String websocketPath() {
    return websocketPath;
  }

  public @Nullable String subprotocols() {
    return subprotocols;
  }

  public boolean checkStartsWith() {
    return checkStartsWith;
  }

  public long handshakeTimeoutMillis() {
    return handshakeTimeoutMillis;
  }

  public long forceCloseTimeoutMillis() {
    return forceCloseTimeoutMillis;
  }

  public boolean handleCloseFrames() {
    return handleCloseFrames;
  }

  public @Nullable WebSocketCloseStatus sendCloseFrame() {
    return sendCloseFrame;
  }

  public boolean dropPongFrames() {
    return dropPongFrames;
  }

  public WebSocketDecoderConfig decoderConfig() {
    return decoderConfig;
  }

  /** Starts from the defaults. */
  public static final class Builder {
    private String websocketPath = "/";
    private @Nullable String subprotocols;
    private boolean checkStartsWith;
    private long handshakeTimeoutMillis = WebSocketProtocolHandler.TIMEOUT_MILLIS;
    private long forceCloseTimeoutMillis = WebSocketProtocolHandler.TIMEOUT_MILLIS;
    private boolean handleCloseFrames = true;
    private @Nullable WebSocketCloseStatus sendCloseFrame = WebSocketCloseStatus.NORMAL_CLOSURE;
    private boolean dropPongFrames = true;
    private WebSocketDecoderConfig decoderConfig = WebSocketDecoderConfig.newBuilder().build();

    private Builder() {}

    public Builder websocketPath(String value) {
      websocketPath = value;
      return this;
    }

    /** A comma-separated list, or "*" for any. */
    public Builder subprotocols(@Nullable String value) {
      subprotocols = value;
      return this;
    }

    /** Whether paths below the path match too. Default: false. */
    public Builder checkStartsWith(boolean value) {
      checkStartsWith = value;
      return this;
    }

    /** Default: 10 s. */
    public Builder handshakeTimeoutMillis(long value) {
      handshakeTimeoutMillis = value;
      return this;
    }

    /** How long the peer has to answer a close frame. Default: 10 s; negative for no limit. */
    public Builder forceCloseTimeoutMillis(long value) {
      forceCloseTimeoutMillis = value;
      return this;
    }

    /** Whether to answer a close frame, the default, or pass it on. */
    public Builder handleCloseFrames(boolean value) {
      handleCloseFrames = value;
      return this;
    }

    /** What closing the channel tells the peer, or null for nothing. */
    public Builder sendCloseFrame(@Nullable WebSocketCloseStatus value) {
      sendCloseFrame = value;
      return this;
    }

    /** Default: true. */
    public Builder dropPongFrames(boolean value) {
      dropPongFrames = value;
      return this;
    }

    public Builder decoderConfig(WebSocketDecoderConfig value) {
      decoderConfig = value;
      return this;
    }

    public Builder maxFramePayloadLength(int value) {
      return decoderConfig(decoderConfig.toBuilder().maxFramePayloadLength(value).build());
    }

    public Builder allowExtensions(boolean value) {
      return decoderConfig(decoderConfig.toBuilder().allowExtensions(value).build());
    }

    public Builder allowMaskMismatch(boolean value) {
      return decoderConfig(decoderConfig.toBuilder().allowMaskMismatch(value).build());
    }

    public WebSocketServerProtocolConfig build() {
      return new WebSocketServerProtocolConfig(this);
    }
  }
}

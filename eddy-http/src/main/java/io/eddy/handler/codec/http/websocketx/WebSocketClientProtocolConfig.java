package io.eddy.handler.codec.http.websocketx;

import io.eddy.handler.codec.http.EmptyHttpHeaders;
import io.eddy.handler.codec.http.HttpHeaders;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link WebSocketClientProtocolHandler}. Immutable, except that the custom
 * headers are not copied.
 */
public final class WebSocketClientProtocolConfig {
  private final URI webSocketUri;
  private final @Nullable String subprotocol;
  private final WebSocketVersion version;
  private final boolean allowExtensions;
  private final HttpHeaders customHeaders;
  private final int maxFramePayloadLength;
  private final long handshakeTimeoutMillis;
  private final long forceCloseTimeoutMillis;
  private final boolean handleCloseFrames;
  private final @Nullable WebSocketCloseStatus sendCloseFrame;
  private final boolean dropPongFrames;
  private final boolean generateOriginHeader;

  private WebSocketClientProtocolConfig(Builder builder) {
    webSocketUri = builder.webSocketUri;
    subprotocol = builder.subprotocol;
    version = builder.version;
    allowExtensions = builder.allowExtensions;
    customHeaders = builder.customHeaders;
    maxFramePayloadLength = builder.maxFramePayloadLength;
    handshakeTimeoutMillis = builder.handshakeTimeoutMillis;
    forceCloseTimeoutMillis = builder.forceCloseTimeoutMillis;
    handleCloseFrames = builder.handleCloseFrames;
    sendCloseFrame = builder.sendCloseFrame;
    dropPongFrames = builder.dropPongFrames;
    generateOriginHeader = builder.generateOriginHeader;
  }

  public static Builder newBuilder() {
    return new Builder();
  }

  public Builder toBuilder() {
    return newBuilder()
        .webSocketUri(webSocketUri)
        .subprotocol(subprotocol)
        .version(version)
        .allowExtensions(allowExtensions)
        .customHeaders(customHeaders)
        .maxFramePayloadLength(maxFramePayloadLength)
        .handshakeTimeoutMillis(handshakeTimeoutMillis)
        .forceCloseTimeoutMillis(forceCloseTimeoutMillis)
        .handleCloseFrames(handleCloseFrames)
        .sendCloseFrame(sendCloseFrame)
        .dropPongFrames(dropPongFrames)
        .generateOriginHeader(generateOriginHeader);
  }

  public URI webSocketUri() {
    return webSocketUri;
  }

  public @Nullable String subprotocol() {
    return subprotocol;
  }

  public WebSocketVersion version() {
    return version;
  }

  public boolean allowExtensions() {
    return allowExtensions;
  }

  public HttpHeaders customHeaders() {
    return customHeaders;
  }

  public int maxFramePayloadLength() {
    return maxFramePayloadLength;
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

  public boolean generateOriginHeader() {
    return generateOriginHeader;
  }

  /** Starts from the defaults. */
  public static final class Builder {
    private URI webSocketUri = URI.create("ws://localhost/");
    private @Nullable String subprotocol;
    private WebSocketVersion version = WebSocketVersion.V13;
    private boolean allowExtensions;
    private HttpHeaders customHeaders = EmptyHttpHeaders.INSTANCE;
    private int maxFramePayloadLength = FrameFormat.DEFAULT_MAX_PAYLOAD;
    private long handshakeTimeoutMillis = WebSocketProtocolHandler.TIMEOUT_MILLIS;
    private long forceCloseTimeoutMillis = WebSocketProtocolHandler.TIMEOUT_MILLIS;
    private boolean handleCloseFrames = true;
    private @Nullable WebSocketCloseStatus sendCloseFrame = WebSocketCloseStatus.NORMAL_CLOSURE;
    private boolean dropPongFrames = true;
    private boolean generateOriginHeader = true;

    private Builder() {}

    public Builder webSocketUri(URI value) {
      webSocketUri = value;
      return this;
    }

    public Builder webSocketUri(String value) {
      return webSocketUri(URI.create(value));
    }

    /** A comma-separated list, the most wanted first. */
    public Builder subprotocol(@Nullable String value) {
      subprotocol = value;
      return this;
    }

    public Builder version(WebSocketVersion value) {
      version = value;
      return this;
    }

    public Builder allowExtensions(boolean value) {
      allowExtensions = value;
      return this;
    }

    public Builder customHeaders(HttpHeaders value) {
      customHeaders = value;
      return this;
    }

    /** Default: 64 KiB. */
    public Builder maxFramePayloadLength(int value) {
      maxFramePayloadLength = value;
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

    /** Whether to make an {@code Origin} from the URI if the headers have none. Default: true. */
    public Builder generateOriginHeader(boolean value) {
      generateOriginHeader = value;
      return this;
    }

    public WebSocketClientProtocolConfig build() {
      return new WebSocketClientProtocolConfig(this);
    }
  }
}

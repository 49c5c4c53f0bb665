package io.eddy.handler.codec.http.websocketx;

import static java.util.Objects.requireNonNull;

import io.eddy.handler.codec.http.HttpHeaders;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The client's handshake of RFC 6455. Any thread may start it, and the handler that reads the
 * response finishes it. The response stays the caller's; a close frame is taken over.
 */
public class WebSocketClientHandshaker13 extends WebSocketClientHandshaker {
  public WebSocketClientHandshaker13(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength) {
    requireNonNull(version, "version");
    super(
        uri,
        subprotocol,
        customHeaders,
        Handshakes.decoderConfig(allowExtensions, maxFramePayloadLength, false)
            .expectMaskedFrames(false)
            .build());
  }
}

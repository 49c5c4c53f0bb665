package io.eddy.handler.codec.http.websocketx;

import io.eddy.handler.codec.http.HttpHeaders;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Draft 0 is not spoken: the constructor throws {@link WebSocketClientHandshakeException}. The
 * class lets code load that has a branch for every version.
 */
public class WebSocketClientHandshaker00 extends WebSocketClientHandshaker13 {
  public WebSocketClientHandshaker00(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      long forceCloseTimeoutMillis) {
    super(uri, WebSocketVersion.V00, subprotocol, false, customHeaders, maxFramePayloadLength);
  }
}

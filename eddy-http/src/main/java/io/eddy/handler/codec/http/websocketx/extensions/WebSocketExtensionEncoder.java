package io.eddy.handler.codec.http.websocketx.extensions;

import io.eddy.handler.codec.MessageToMessageEncoder;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;

/**
 * Applies an extension to frames that are written, and releases them. It runs on its context's
 * executor.
 */
public abstract class WebSocketExtensionEncoder extends MessageToMessageEncoder<WebSocketFrame> {
  public WebSocketExtensionEncoder() {
    super(WebSocketFrame.class);
  }
}

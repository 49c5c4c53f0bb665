package io.eddy.handler.codec.http.websocketx.extensions;

import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;

/**
 * Undoes an extension on frames that are read, and releases them. It runs on its context's
 * executor.
 */
public abstract class WebSocketExtensionDecoder extends MessageToMessageDecoder<WebSocketFrame> {
  public WebSocketExtensionDecoder() {
    super(WebSocketFrame.class);
  }
}

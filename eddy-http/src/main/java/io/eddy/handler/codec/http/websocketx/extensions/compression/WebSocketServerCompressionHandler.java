package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtensionHandler;

/** Accepts permessage-deflate, or else its draft, with default settings. One for each channel. */
public class WebSocketServerCompressionHandler extends WebSocketServerExtensionHandler {
  public WebSocketServerCompressionHandler() {
    this(0);
  }

  /** One frame may inflate to {@code maxAllocation} bytes, or to 16 MiB if that is 0. */
  public WebSocketServerCompressionHandler(int maxAllocation) {
    super(
        new PerMessageDeflateServerExtensionHandshaker(maxAllocation),
        new DeflateFrameServerExtensionHandshaker(DeflateSettings.DEFAULT_LEVEL, maxAllocation));
  }
}

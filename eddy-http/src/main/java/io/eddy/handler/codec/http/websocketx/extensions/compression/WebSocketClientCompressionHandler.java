package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.channel.ChannelHandler;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtensionHandler;

/** Offers permessage-deflate and its draft, with default settings. Channels may share it. */
@ChannelHandler.Sharable
public final class WebSocketClientCompressionHandler extends WebSocketClientExtensionHandler {
  public static final WebSocketClientCompressionHandler INSTANCE =
      new WebSocketClientCompressionHandler(0);

  /** One frame may inflate to {@code maxAllocation} bytes, or to 16 MiB if that is 0. */
  public WebSocketClientCompressionHandler(int maxAllocation) {
    super(
        new PerMessageDeflateClientExtensionHandshaker(maxAllocation),
        new DeflateFrameClientExtensionHandshaker(false, maxAllocation),
        new DeflateFrameClientExtensionHandshaker(true, maxAllocation));
  }
}

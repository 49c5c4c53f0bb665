package io.eddy.handler.codec.http.websocketx.extensions;

import io.eddy.handler.codec.http.websocketx.WebSocketFrame;

/** Exempts messages from an extension. It is called on the executor of the codec's context. */
public interface WebSocketExtensionFilter {
  WebSocketExtensionFilter NEVER_SKIP = _ -> false;
  WebSocketExtensionFilter ALWAYS_SKIP = _ -> true;

  /** A message's first frame decides for all of it. The frame is only lent. */
  boolean mustSkip(WebSocketFrame frame);
}

package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionDecoder;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionEncoder;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtension;
import org.jspecify.annotations.Nullable;

/**
 * One side of an agreement to compress.
 *
 * @param perFrame whether each frame is compressed apart, as in the draft, and not each message
 * @param windowBits how far back this side may refer
 * @param forgets whether this side starts afresh at each message
 * @param peerForgets whether the other side does
 */
record DeflateExtension(
    WebSocketExtensionData answer,
    DeflateSettings settings,
    boolean perFrame,
    int windowBits,
    boolean forgets,
    boolean peerForgets)
    implements WebSocketServerExtension, WebSocketClientExtension {
  static final String DRAFT = "deflate-frame";
  static final String WEBKIT_DRAFT = "x-webkit-deflate-frame";

  /** Null unless the data names the draft, with no parameters. */
  static @Nullable DeflateExtension draft(WebSocketExtensionData data, DeflateSettings settings) {
    return (data.name().equals(DRAFT) || data.name().equals(WEBKIT_DRAFT))
            && data.parameters().isEmpty()
        ? new DeflateExtension(data, settings, true, DeflateParameters.MAX_WINDOW, false, false)
        : null;
  }

  @Override
  public int rsv() {
    return RSV1;
  }

  @Override
  public WebSocketExtensionEncoder newExtensionEncoder() {
    return new FrameDeflater(this);
  }

  @Override
  public WebSocketExtensionDecoder newExtensionDecoder() {
    return new FrameInflater(this);
  }

  @Override
  public WebSocketExtensionData newReponseData() {
    return answer;
  }
}

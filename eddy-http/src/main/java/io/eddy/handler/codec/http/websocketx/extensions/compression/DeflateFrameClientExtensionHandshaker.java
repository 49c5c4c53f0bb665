package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtensionHandshaker;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionFilterProvider;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Offers deflate-frame, the draft that compresses each frame apart. Immutable. */
public final class DeflateFrameClientExtensionHandshaker
    implements WebSocketClientExtensionHandshaker {
  private final DeflateSettings settings;
  private final String name;

  public DeflateFrameClientExtensionHandshaker(boolean useWebkitExtensionName) {
    this(useWebkitExtensionName, 0);
  }

  public DeflateFrameClientExtensionHandshaker(boolean useWebkitExtensionName, int maxAllocation) {
    this(DeflateSettings.DEFAULT_LEVEL, useWebkitExtensionName, maxAllocation);
  }

  public DeflateFrameClientExtensionHandshaker(
      int compressionLevel, boolean useWebkitExtensionName) {
    this(compressionLevel, useWebkitExtensionName, 0);
  }

  public DeflateFrameClientExtensionHandshaker(
      int compressionLevel, boolean useWebkitExtensionName, int maxAllocation) {
    this(
        compressionLevel,
        useWebkitExtensionName,
        WebSocketExtensionFilterProvider.DEFAULT,
        maxAllocation);
  }

  public DeflateFrameClientExtensionHandshaker(
      int compressionLevel,
      boolean useWebkitExtensionName,
      WebSocketExtensionFilterProvider filters) {
    this(compressionLevel, useWebkitExtensionName, filters, 0);
  }

  /** One frame may inflate to {@code maxAllocation} bytes, or to 16 MiB if that is 0. */
  public DeflateFrameClientExtensionHandshaker(
      int compressionLevel,
      boolean useWebkitExtensionName,
      WebSocketExtensionFilterProvider filters,
      int maxAllocation) {
    settings = new DeflateSettings(compressionLevel, filters, maxAllocation);
    name = useWebkitExtensionName ? DeflateExtension.WEBKIT_DRAFT : DeflateExtension.DRAFT;
  }

  @Override
  public WebSocketExtensionData newRequestData() {
    return new WebSocketExtensionData(name, Collections.emptyMap());
  }

  @Override
  public @Nullable WebSocketClientExtension handshakeExtension(WebSocketExtensionData answer) {
    return DeflateExtension.draft(answer, settings);
  }
}

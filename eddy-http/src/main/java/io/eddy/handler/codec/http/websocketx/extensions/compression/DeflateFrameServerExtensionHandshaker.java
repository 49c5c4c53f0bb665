package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionFilterProvider;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtensionHandshaker;
import org.jspecify.annotations.Nullable;

/** Accepts offers of deflate-frame, the draft that compresses each frame apart. Immutable. */
public final class DeflateFrameServerExtensionHandshaker
    implements WebSocketServerExtensionHandshaker {
  public static final int DEFAULT_COMPRESSION_LEVEL = DeflateSettings.DEFAULT_LEVEL;

  private final DeflateSettings settings;

  public DeflateFrameServerExtensionHandshaker() {
    this(DEFAULT_COMPRESSION_LEVEL);
  }

  public DeflateFrameServerExtensionHandshaker(int compressionLevel) {
    this(compressionLevel, 0);
  }

  public DeflateFrameServerExtensionHandshaker(int compressionLevel, int maxAllocation) {
    this(compressionLevel, WebSocketExtensionFilterProvider.DEFAULT, maxAllocation);
  }

  public DeflateFrameServerExtensionHandshaker(
      int compressionLevel, WebSocketExtensionFilterProvider filters) {
    this(compressionLevel, filters, 0);
  }

  /** One frame may inflate to {@code maxAllocation} bytes, or to 16 MiB if that is 0. */
  public DeflateFrameServerExtensionHandshaker(
      int compressionLevel, WebSocketExtensionFilterProvider filters, int maxAllocation) {
    settings = new DeflateSettings(compressionLevel, filters, maxAllocation);
  }

  @Override
  public @Nullable WebSocketServerExtension handshakeExtension(WebSocketExtensionData offer) {
    return DeflateExtension.draft(offer, settings);
  }
}

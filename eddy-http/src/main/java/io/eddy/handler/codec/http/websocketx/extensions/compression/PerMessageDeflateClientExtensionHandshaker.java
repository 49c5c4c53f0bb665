package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtensionHandshaker;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionFilterProvider;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** Offers permessage-deflate. Immutable. */
public final class PerMessageDeflateClientExtensionHandshaker
    implements WebSocketClientExtensionHandshaker {
  private final DeflateSettings settings;
  private final DeflateParameters offer;

  public PerMessageDeflateClientExtensionHandshaker() {
    this(0);
  }

  public PerMessageDeflateClientExtensionHandshaker(int maxAllocation) {
    this(
        DeflateSettings.DEFAULT_LEVEL,
        false,
        DeflateParameters.MAX_WINDOW,
        false,
        false,
        maxAllocation);
  }

  public PerMessageDeflateClientExtensionHandshaker(
      int compressionLevel,
      boolean allowClientWindowSize,
      int requestedServerWindowSize,
      boolean allowClientNoContext,
      boolean requestedServerNoContext) {
    this(
        compressionLevel,
        allowClientWindowSize,
        requestedServerWindowSize,
        allowClientNoContext,
        requestedServerNoContext,
        0);
  }

  public PerMessageDeflateClientExtensionHandshaker(
      int compressionLevel,
      boolean allowClientWindowSize,
      int requestedServerWindowSize,
      boolean allowClientNoContext,
      boolean requestedServerNoContext,
      int maxAllocation) {
    this(
        compressionLevel,
        allowClientWindowSize,
        requestedServerWindowSize,
        allowClientNoContext,
        requestedServerNoContext,
        WebSocketExtensionFilterProvider.DEFAULT,
        maxAllocation);
  }

  public PerMessageDeflateClientExtensionHandshaker(
      int compressionLevel,
      boolean allowClientWindowSize,
      int requestedServerWindowSize,
      boolean allowClientNoContext,
      boolean requestedServerNoContext,
      WebSocketExtensionFilterProvider filters) {
    this(
        compressionLevel,
        allowClientWindowSize,
        requestedServerWindowSize,
        allowClientNoContext,
        requestedServerNoContext,
        filters,
        0);
  }

  /**
   * Sets everything.
   *
   * @param allowClientWindowSize whether the server may narrow the client's window. Default: false
   * @param requestedServerWindowSize the bits to ask of the server. Default: 15
   * @param allowClientNoContext whether to offer to start afresh at each message. A server may
   *     demand that anyway. Default: false
   * @param requestedServerNoContext whether to ask the server to do so. Default: false
   * @param maxAllocation the most that one frame may inflate to, or 0 for 16 MiB
   */
  public PerMessageDeflateClientExtensionHandshaker(
      int compressionLevel,
      boolean allowClientWindowSize,
      int requestedServerWindowSize,
      boolean allowClientNoContext,
      boolean requestedServerNoContext,
      WebSocketExtensionFilterProvider filters,
      int maxAllocation) {
    settings = new DeflateSettings(compressionLevel, filters, maxAllocation);
    int bits =
        Checks.between(
            requestedServerWindowSize,
            DeflateParameters.MIN_WINDOW,
            DeflateParameters.MAX_WINDOW,
            "requestedServerWindowSize");
    offer =
        new DeflateParameters(
            requestedServerNoContext,
            allowClientNoContext,
            bits < DeflateParameters.MAX_WINDOW ? bits : DeflateParameters.ABSENT,
            allowClientWindowSize ? DeflateParameters.ANY : DeflateParameters.ABSENT);
  }

  @Override
  public WebSocketExtensionData newRequestData() {
    return offer.toData();
  }

  /** Any window of the server's can be read, so a wider one than was asked for is no error. */
  @Override
  public @Nullable WebSocketClientExtension handshakeExtension(WebSocketExtensionData data) {
    DeflateParameters answer = DeflateParameters.of(data);
    if (answer == null || answer.clientWindow() == DeflateParameters.ANY) return null;
    int ownBits = DeflateParameters.bits(answer.clientWindow());
    if (ownBits < DeflateParameters.MAX_WINDOW && offer.clientWindow() == DeflateParameters.ABSENT)
      return null;
    return new DeflateExtension(
        data,
        settings,
        false,
        ownBits,
        answer.clientForgets() || offer.clientForgets(),
        answer.serverForgets());
  }
}

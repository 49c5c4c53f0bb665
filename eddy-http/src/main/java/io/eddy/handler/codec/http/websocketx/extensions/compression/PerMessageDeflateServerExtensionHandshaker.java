package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionFilterProvider;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtensionHandshaker;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** Accepts offers of permessage-deflate. Immutable. */
public final class PerMessageDeflateServerExtensionHandshaker
    implements WebSocketServerExtensionHandshaker {
  public static final int MIN_WINDOW_SIZE = DeflateParameters.MIN_WINDOW;
  public static final int MAX_WINDOW_SIZE = DeflateParameters.MAX_WINDOW;

  private final DeflateSettings settings;
  private final boolean allowServerWindowSize;
  private final int preferredClientWindowSize;
  private final boolean allowServerNoContext;
  private final boolean preferredClientNoContext;

  public PerMessageDeflateServerExtensionHandshaker() {
    this(0);
  }

  public PerMessageDeflateServerExtensionHandshaker(int maxAllocation) {
    this(DeflateSettings.DEFAULT_LEVEL, false, MAX_WINDOW_SIZE, false, false, maxAllocation);
  }

  public PerMessageDeflateServerExtensionHandshaker(
      int compressionLevel,
      boolean allowServerWindowSize,
      int preferredClientWindowSize,
      boolean allowServerNoContext,
      boolean preferredClientNoContext) {
    this(
        compressionLevel,
        allowServerWindowSize,
        preferredClientWindowSize,
        allowServerNoContext,
        preferredClientNoContext,
        0);
  }

  public PerMessageDeflateServerExtensionHandshaker(
      int compressionLevel,
      boolean allowServerWindowSize,
      int preferredClientWindowSize,
      boolean allowServerNoContext,
      boolean preferredClientNoContext,
      int maxAllocation) {
    this(
        compressionLevel,
        allowServerWindowSize,
        preferredClientWindowSize,
        allowServerNoContext,
        preferredClientNoContext,
        WebSocketExtensionFilterProvider.DEFAULT,
        maxAllocation);
  }

  public PerMessageDeflateServerExtensionHandshaker(
      int compressionLevel,
      boolean allowServerWindowSize,
      int preferredClientWindowSize,
      boolean allowServerNoContext,
      boolean preferredClientNoContext,
      WebSocketExtensionFilterProvider filters) {
    this(
        compressionLevel,
        allowServerWindowSize,
        preferredClientWindowSize,
        allowServerNoContext,
        preferredClientNoContext,
        filters,
        0);
  }

  /**
   * Sets everything.
   *
   * @param allowServerWindowSize whether to accept an offer that narrows the server's window.
   *     Default: false
   * @param preferredClientWindowSize the bits to ask of a client that lets the server choose.
   *     Default: 15
   * @param allowServerNoContext whether to accept an offer that has the server start afresh at each
   *     message. Default: false
   * @param preferredClientNoContext whether to hold a client to its offer to do so. Default: false
   * @param maxAllocation the most that one frame may inflate to, or 0 for 16 MiB
   */
  public PerMessageDeflateServerExtensionHandshaker(
      int compressionLevel,
      boolean allowServerWindowSize,
      int preferredClientWindowSize,
      boolean allowServerNoContext,
      boolean preferredClientNoContext,
      WebSocketExtensionFilterProvider filters,
      int maxAllocation) {
    settings = new DeflateSettings(compressionLevel, filters, maxAllocation);
    this.allowServerWindowSize = allowServerWindowSize;
    this.preferredClientWindowSize =
        Checks.between(
            preferredClientWindowSize,
            MIN_WINDOW_SIZE,
            MAX_WINDOW_SIZE,
            "preferredClientWindowSize");
    this.allowServerNoContext = allowServerNoContext;
    this.preferredClientNoContext = preferredClientNoContext;
  }

  @Override
  public @Nullable WebSocketServerExtension handshakeExtension(WebSocketExtensionData data) {
    DeflateParameters offer = DeflateParameters.of(data);
    if (offer == null) return null;
    int ownBits = DeflateParameters.bits(offer.serverWindow());
    if ((ownBits < MAX_WINDOW_SIZE && !allowServerWindowSize)
        || (offer.serverForgets() && !allowServerNoContext)) return null;
    int clientBits =
        Math.min(preferredClientWindowSize, DeflateParameters.bits(offer.clientWindow()));
    boolean narrowsClient =
        offer.clientWindow() != DeflateParameters.ABSENT && clientBits < MAX_WINDOW_SIZE;
    var answer =
        new DeflateParameters(
            offer.serverForgets(),
            offer.clientForgets() && preferredClientNoContext,
            offer.serverWindow(),
            narrowsClient ? clientBits : DeflateParameters.ABSENT);
    return new DeflateExtension(
        answer.toData(), settings, false, ownBits, answer.serverForgets(), answer.clientForgets());
  }
}

package io.eddy.handler.codec.http.websocketx.extensions;

/** An extension that both sides have agreed on, for one connection. */
public interface WebSocketExtension {
  int RSV1 = 4;
  int RSV2 = 2;
  int RSV3 = 1;

  /** The reserved bits that it uses. No two extensions of a connection share one. */
  int rsv();

  /** Makes the handler that applies the extension to frames that are written. */
  WebSocketExtensionEncoder newExtensionEncoder();

  /** Makes the handler that undoes the extension on frames that are read. */
  WebSocketExtensionDecoder newExtensionDecoder();
}

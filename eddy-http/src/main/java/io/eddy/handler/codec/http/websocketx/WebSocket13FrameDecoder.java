package io.eddy.handler.codec.http.websocketx;

/** Decodes the frames of RFC 6455, which are the same as those of draft 8. */
public class WebSocket13FrameDecoder extends WebSocket08FrameDecoder {
  public WebSocket13FrameDecoder(
      boolean expectMaskedFrames, boolean allowExtensions, int maxFramePayloadLength) {
    super(expectMaskedFrames, allowExtensions, maxFramePayloadLength);
  }

  public WebSocket13FrameDecoder(
      boolean expectMaskedFrames,
      boolean allowExtensions,
      int maxFramePayloadLength,
      boolean allowMaskMismatch) {
    super(expectMaskedFrames, allowExtensions, maxFramePayloadLength, allowMaskMismatch);
  }

  public WebSocket13FrameDecoder(WebSocketDecoderConfig config) {
    super(config);
  }
}

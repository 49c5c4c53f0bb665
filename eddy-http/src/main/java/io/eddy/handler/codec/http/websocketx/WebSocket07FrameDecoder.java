package io.eddy.handler.codec.http.websocketx;

/** Decodes the frames of draft 7, which are the same as those of draft 8. */
public class WebSocket07FrameDecoder extends WebSocket08FrameDecoder {
  public WebSocket07FrameDecoder(
      boolean expectMaskedFrames, boolean allowExtensions, int maxFramePayloadLength) {
    super(expectMaskedFrames, allowExtensions, maxFramePayloadLength);
  }

  public WebSocket07FrameDecoder(
      boolean expectMaskedFrames,
      boolean allowExtensions,
      int maxFramePayloadLength,
      boolean allowMaskMismatch) {
    super(expectMaskedFrames, allowExtensions, maxFramePayloadLength, allowMaskMismatch);
  }

  public WebSocket07FrameDecoder(WebSocketDecoderConfig config) {
    super(config);
  }
}

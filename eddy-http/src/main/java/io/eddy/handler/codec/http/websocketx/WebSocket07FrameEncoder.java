package io.eddy.handler.codec.http.websocketx;

/** Encodes the frames of draft 7, which are the same as those of draft 8. */
public class WebSocket07FrameEncoder extends WebSocket08FrameEncoder {
  public WebSocket07FrameEncoder(boolean maskPayload) {
    super(maskPayload);
  }
}

package io.eddy.handler.codec.http.websocketx;

/** Encodes the frames of RFC 6455, which are the same as those of draft 8. */
public class WebSocket13FrameEncoder extends WebSocket08FrameEncoder {
  public WebSocket13FrameEncoder(boolean maskPayload) {
    super(maskPayload);
  }
}

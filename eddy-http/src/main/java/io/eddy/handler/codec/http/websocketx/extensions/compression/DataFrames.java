package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtension;

/** The frames that carry messages, as opposed to control frames. */
final class DataFrames {
  private DataFrames() {}

  static boolean begins(WebSocketFrame frame) {
    return frame instanceof TextWebSocketFrame || frame instanceof BinaryWebSocketFrame;
  }

  static boolean isData(WebSocketFrame frame) {
    return begins(frame) || frame instanceof ContinuationWebSocketFrame;
  }

  static boolean isMarkedCompressed(WebSocketFrame frame) {
    return (frame.rsv() & WebSocketExtension.RSV1) != 0;
  }

  /** A frame of the same kind with another payload, which it takes over. */
  static WebSocketFrame like(WebSocketFrame frame, boolean marked, ByteBuf payload) {
    int rsv =
        marked ? frame.rsv() | WebSocketExtension.RSV1 : frame.rsv() & ~WebSocketExtension.RSV1;
    return switch (frame) {
      case TextWebSocketFrame _ -> new TextWebSocketFrame(frame.isFinalFragment(), rsv, payload);
      case BinaryWebSocketFrame _ ->
          new BinaryWebSocketFrame(frame.isFinalFragment(), rsv, payload);
      default -> new ContinuationWebSocketFrame(frame.isFinalFragment(), rsv, payload);
    };
  }
}

package io.eddy.handler.codec.http.websocketx;

import io.eddy.channel.Channel;

/**
 * Lets Eddy's extensions treat a violation as the frame decoder does.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public final class WebSocketInternals {
  private WebSocketInternals() {}

  /** Tells the peer why, and closes without waiting for its answer. */
  public static void abort(Channel channel, CorruptedWebSocketFrameException violation) {
    Handshakes.abort(channel, violation.closeStatus(), violation.getMessage());
  }
}

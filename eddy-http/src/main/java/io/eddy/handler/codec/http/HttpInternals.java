package io.eddy.handler.codec.http;

import io.eddy.channel.ChannelHandlerContext;

/**
 * Lets Eddy's WebSocket handlers reach the server's codec. Only the context's executor may call it.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public final class HttpInternals {
  private HttpInternals() {}

  /** Runs an action that answers this request, once earlier requests have been answered. */
  public static void inTurn(ChannelHandlerContext ctx, HttpRequest request, Runnable action) {
    Exchanges.inTurn(ctx, request, action);
  }
}

package io.eddy.handler.codec.http.websocketx;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.TooLongFrameException;
import io.eddy.handler.codec.http.internal.Gathered;
import io.eddy.util.internal.Checks;
import java.util.List;

/**
 * Joins fragments into whole messages. One past the limit closes the connection with 1009. It runs
 * on its context's executor, and releases the pieces. The next handler owns the whole.
 */
public class WebSocketFrameAggregator extends MessageToMessageDecoder<WebSocketFrame> {
  private final int maxContentLength;
  private final Gathered message;
  private boolean text;
  private int rsv;
  private boolean refused;

  public WebSocketFrameAggregator(int maxContentLength) {
    super(WebSocketFrame.class);
    this.maxContentLength = Checks.notNegative(maxContentLength, "maxContentLength");
    this.message = new Gathered(maxContentLength);
  }

  public final int maxContentLength() {
    return maxContentLength;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, WebSocketFrame frame, List<Object> out)
      throws Exception {
    if (refused) return;
    if (frame instanceof TextWebSocketFrame || frame instanceof BinaryWebSocketFrame) {
      text = frame instanceof TextWebSocketFrame;
      rsv = frame.rsv();
    } else if (!(frame instanceof ContinuationWebSocketFrame)) {
      out.add(frame.retain());
      return;
    }
    refused = !message.add(ctx, frame.content(), frame.isFinalFragment());
    if (refused) {
      String reason = "A message exceeds the limit of " + maxContentLength + " bytes";
      Handshakes.abort(ctx.channel(), WebSocketCloseStatus.MESSAGE_TOO_BIG, reason);
      throw new TooLongFrameException(reason);
    }
    if (frame.isFinalFragment())
      out.add(
          text
              ? new TextWebSocketFrame(true, rsv, message.take())
              : new BinaryWebSocketFrame(true, rsv, message.take()));
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    message.release();
  }
}

package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.handler.codec.MessageAggregator;
import io.eddy.handler.codec.TooLongFrameException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins fragments into whole messages. One past the limit closes the connection with 1009. It runs
 * on its context's executor, and releases the pieces. The next handler owns the whole.
 */
public class WebSocketFrameAggregator
    extends MessageAggregator<
        WebSocketFrame, WebSocketFrame, ContinuationWebSocketFrame, WebSocketFrame> {
  private boolean refused;

  public WebSocketFrameAggregator(int maxContentLength) {
    super(maxContentLength, WebSocketFrame.class);
  }

  /** Whole messages too, since the limit holds for them as well. */
  @Override
  public boolean acceptInboundMessage(Object message) throws Exception {
    return message instanceof WebSocketFrame frame
        && (refused || isAggregated(frame) || super.acceptInboundMessage(frame));
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, WebSocketFrame frame, List<Object> out)
      throws Exception {
    if (refused) return;
    if (!isAggregated(frame)) super.decode(ctx, frame, out);
    else if (isStartMessage(frame) && frame.content().readableBytes() > maxContentLength())
      handleOversizedMessage(ctx, frame);
    else out.add(frame.retain());
  }

  @Override
  protected boolean isStartMessage(WebSocketFrame frame) throws Exception {
    return frame instanceof TextWebSocketFrame || frame instanceof BinaryWebSocketFrame;
  }

  @Override
  protected boolean isContentMessage(WebSocketFrame frame) throws Exception {
    return frame instanceof ContinuationWebSocketFrame;
  }

  @Override
  protected boolean isLastContentMessage(ContinuationWebSocketFrame frame) throws Exception {
    return frame.isFinalFragment();
  }

  @Override
  protected boolean isAggregated(WebSocketFrame frame) throws Exception {
    return isStartMessage(frame) ? frame.isFinalFragment() : !isContentMessage(frame);
  }

  @Override
  protected boolean isContentLengthInvalid(WebSocketFrame start, int maxContentLength) {
    return false;
  }

  @Override
  protected @Nullable Object newContinueResponse(
      WebSocketFrame start, int maxContentLength, ChannelPipeline pipeline) {
    return null;
  }

  @Override
  protected boolean closeAfterContinueResponse(Object response) throws Exception {
    return false;
  }

  @Override
  protected boolean ignoreContentAfterContinueResponse(Object response) throws Exception {
    return false;
  }

  @Override
  protected WebSocketFrame beginAggregation(WebSocketFrame start, ByteBuf content)
      throws Exception {
    return start instanceof TextWebSocketFrame
        ? new TextWebSocketFrame(true, start.rsv(), content)
        : new BinaryWebSocketFrame(true, start.rsv(), content);
  }

  /** Closes the connection with 1009, and throws. */
  @Override
  protected void handleOversizedMessage(ChannelHandlerContext ctx, WebSocketFrame oversized)
      throws Exception {
    refused = true;
    String reason = "A message exceeds the limit of " + maxContentLength() + " bytes";
    Handshakes.abort(ctx.channel(), WebSocketCloseStatus.MESSAGE_TOO_BIG, reason);
    throw new TooLongFrameException(reason);
  }

  /** An unfinished message is dropped, as after any disconnect. */
  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    releaseCurrentMessage();
    super.channelInactive(ctx);
  }
}

package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.HeldInput;
import io.eddy.util.internal.Checks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins a start message and the contents that follow it into one message, up to a limit. The bytes
 * are copied into one buffer, as many tiny slices would each keep a whole read alive, and count
 * against the budget. It runs on its context's executor, and releases the parts. The next handler
 * owns the whole.
 *
 * @param <I> the type of all parts
 * @param <S> the start of a message
 * @param <C> a piece of its content
 * @param <O> the whole
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class MessageAggregator<I, S, C extends ByteBufHolder, O extends ByteBufHolder>
    extends MessageToMessageDecoder<I> {
  private static final int DOUBLING_LIMIT = 512 << 10;

  private final int maxContentLength;
  private int maxComponents = 1024;
  private @Nullable ChannelHandlerContext context;

  /** The start of a message whose whole is not made yet. */
  private @Nullable S waiting;

  private @Nullable O whole;

  /** The buffer that the whole was given, and owns. */
  private @Nullable ByteBuf bytes;

  private @Nullable HeldInput charge;
  private int expected;

  /** The rest of the message under way is being dropped. */
  private boolean skipping;

  protected MessageAggregator(int maxContentLength) {
    this.maxContentLength = Checks.notNegative(maxContentLength, "maxContentLength");
  }

  protected MessageAggregator(int maxContentLength, Class<? extends I> messageType) {
    super(messageType);
    this.maxContentLength = Checks.notNegative(maxContentLength, "maxContentLength");
  }

  /** Whether the part is an {@code S}, which begins a message. */
  protected abstract boolean isStartMessage(I message) throws Exception;

  /** Whether the part is a {@code C}, whose bytes belong to the message under way. */
  protected abstract boolean isContentMessage(I message) throws Exception;

  /** Whether this piece completes the message. */
  protected abstract boolean isLastContentMessage(C content) throws Exception;

  /** Whether the message is whole already, and is to be passed on as it is. */
  protected abstract boolean isAggregated(I message) throws Exception;

  /** Whether the start announces more than the limit. */
  protected abstract boolean isContentLengthInvalid(S start, int maxContentLength) throws Exception;

  /** What to write to a peer that is waiting for permission to send the content, or null. */
  protected abstract @Nullable Object newContinueResponse(
      S start, int maxContentLength, ChannelPipeline pipeline) throws Exception;

  /** Whether to close once this result of {@link #newContinueResponse} has been written. */
  protected abstract boolean closeAfterContinueResponse(Object response) throws Exception;

  /**
   * Whether this result of {@link #newContinueResponse} is a refusal, so that the content is
   * dropped.
   */
  protected abstract boolean ignoreContentAfterContinueResponse(Object response) throws Exception;

  /** Makes the whole, which takes {@code content} over. Later pieces are added to that buffer. */
  protected abstract O beginAggregation(S start, ByteBuf content) throws Exception;

  /** Takes from a piece whatever it has beyond its bytes, which have been added. */
  protected void aggregate(O aggregated, C content) throws Exception {}

  /** Called just before the whole is passed on. */
  protected void finishAggregation(O aggregated) throws Exception {}

  /**
   * Gets the start, or the whole so far, which is released afterwards. The rest of the message is
   * dropped. By default a {@link TooLongFrameException} goes to the next handler.
   */
  protected void handleOversizedMessage(ChannelHandlerContext ctx, S oversized) throws Exception {
    ctx.fireExceptionCaught(
        new TooLongFrameException("A message exceeds the limit of " + maxContentLength + " bytes"));
  }

  /**
   * The length that a start announces, so that no more is allocated for it, or 0.
   *
   * @hidden
   */
  protected long announcedLengthOf(S start) {
    return 0;
  }

  /**
   * Whether the whole may be made as late as the first piece, which then needs no copy if it is the
   * only one. The start must then need no release.
   *
   * @hidden
   */
  protected boolean mayBeginAtFirstPiece() {
    return false;
  }

  /**
   * Writes what {@link #newContinueResponse} made.
   *
   * @hidden
   */
  protected void deliverContinueResponse(
      ChannelHandlerContext ctx, S start, Object response, boolean close, boolean ignoreContent) {
    ctx.writeAndFlush(response)
        .addListener(written -> {
          Throwable cause = written.cause();
          if (cause != null) ctx.fireExceptionCaught(cause);
          if (close) ctx.close();
        });
  }

  public final int maxContentLength() {
    return maxContentLength;
  }

  public final int maxCumulationBufferComponents() {
    return maxComponents;
  }

  /** The content is always one buffer, so any limit is met. */
  public final void setMaxCumulationBufferComponents(int maxComponents) {
    this.maxComponents =
        Checks.between(maxComponents, 2, Integer.MAX_VALUE, "maxCumulationBufferComponents");
  }

  /** Whether the rest of a message is being dropped. */
  public final boolean isHandlingOversizedMessage() {
    return skipping;
  }

  protected final ChannelHandlerContext ctx() {
    if (context == null)
      throw new IllegalStateException(getClass().getName() + " is not in a pipeline yet");
    return context;
  }

  /** Content that belongs to no start is passed on. */
  @Override
  @SuppressWarnings("unchecked")
  public boolean acceptInboundMessage(Object message) throws Exception {
    if (!super.acceptInboundMessage(message)) return false;
    I part = (I) message;
    return !isAggregated(part)
        && (isStartMessage(part) || ((skipping || isUnderWay()) && isContentMessage(part)));
  }

  private boolean isUnderWay() {
    return whole != null || waiting != null;
  }

  @Override
  @SuppressWarnings("unchecked")
  protected void decode(ChannelHandlerContext ctx, I message, List<Object> out) throws Exception {
    try {
      if (isStartMessage(message)) start(ctx, (S) message, out);
      else if (!isContentMessage(message))
        throw new MessageAggregationException(
            "A " + message.getClass().getName() + " is neither a start nor content");
      else if (isUnderWay()) add(ctx, (C) message, out);
      else if (isLastContentMessage((C) message)) skipping = false;
    } catch (Exception failure) {
      // Otherwise a message with a gap would be passed on.
      skipping |= isUnderWay();
      releaseCurrentMessage();
      throw failure;
    }
  }

  private void start(ChannelHandlerContext ctx, S start, List<Object> out) throws Exception {
    skipping = false;
    if (isUnderWay())
      throw new MessageAggregationException("A message began before the last one had ended");
    ByteBuf first = start instanceof ByteBufHolder holder ? holder.content() : null;
    if (failureOf(start) != null) {
      begin(start, first == null ? Unpooled.buffer(0) : first.retain());
      finish(out);
      return;
    }
    skipping = true;
    if (!admit(ctx, start)) return;
    if (first != null && first.readableBytes() > maxContentLength) {
      handleOversizedMessage(ctx, start);
      return;
    }
    expected = Math.clamp(announcedLengthOf(start), 0, maxContentLength);
    if (first != null) append(ctx, begin(start, ctx.alloc().buffer(first.readableBytes())), first);
    else if (mayBeginAtFirstPiece()) waiting = start;
    else begin(start, ctx.alloc().buffer(0));
    skipping = false;
  }

  /** Answers a peer that waits, or refuses a start that announces too much. */
  private boolean admit(ChannelHandlerContext ctx, S start) throws Exception {
    Object response = newContinueResponse(start, maxContentLength, ctx.pipeline());
    if (response != null) {
      boolean close = closeAfterContinueResponse(response);
      boolean ignoreContent = ignoreContentAfterContinueResponse(response);
      deliverContinueResponse(ctx, start, response, close, ignoreContent);
      return !close && !ignoreContent && !ctx.isRemoved();
    }
    if (!isContentLengthInvalid(start, maxContentLength)) return true;
    handleOversizedMessage(ctx, start);
    return false;
  }

  private ByteBuf begin(S start, ByteBuf content) throws Exception {
    waiting = null;
    try {
      whole = beginAggregation(start, content);
    } catch (Throwable failure) {
      content.release();
      throw failure;
    }
    bytes = content;
    return content;
  }

  private void add(ChannelHandlerContext ctx, C content, List<Object> out) throws Exception {
    ByteBuf piece = content.content();
    int size = piece.readableBytes();
    DecoderResult failure = failureOf(content);
    boolean last = failure != null || isLastContentMessage(content);
    if (size > maxContentLength - (bytes == null ? 0 : bytes.readableBytes())) {
      skipping = !last;
      dropOversized(ctx);
      return;
    }
    if (waiting == null) append(ctx, requireNonNull(bytes), piece);
    else if (last) begin(waiting, size == 0 ? Unpooled.buffer(0) : piece.retain());
    else append(ctx, begin(waiting, ctx.alloc().buffer(size)), piece);
    aggregate(requireNonNull(whole), content);
    if (failure != null && whole instanceof DecoderResultProvider failed)
      failed.setDecoderResult(failure);
    if (last && whole != null) finish(out);
  }

  private static @Nullable DecoderResult failureOf(Object part) {
    return part instanceof DecoderResultProvider decoded && decoded.decoderResult().isFailure()
        ? decoded.decoderResult()
        : null;
  }

  private void append(ChannelHandlerContext ctx, ByteBuf to, ByteBuf piece) {
    int size = piece.readableBytes();
    if (size == 0) return;
    if (to.writableBytes() < size) to.capacity(roomFor(to.writerIndex() + size));
    to.writeBytes(piece, piece.readerIndex(), size);
    if (charge == null) charge = Flow.of(ctx.channel()).heldInput();
    charge.set(to.capacity());
  }

  /** Room follows the bytes that have come, and what is spare counts against the budget. */
  private int roomFor(int needed) {
    long room = needed < DOUBLING_LIMIT ? 2L * needed : needed + needed / 4L;
    return Math.clamp(
        expected >= needed ? Math.min(room, expected) : room,
        needed,
        Math.max(needed, maxContentLength));
  }

  @SuppressWarnings("unchecked")
  private void dropOversized(ChannelHandlerContext ctx) throws Exception {
    S oversized = waiting != null ? waiting : (S) requireNonNull(whole);
    O held = take();
    try {
      handleOversizedMessage(ctx, oversized);
    } finally {
      if (held != null) held.release();
    }
  }

  private void finish(List<Object> out) throws Exception {
    finishAggregation(requireNonNull(whole));
    O finished = take();
    if (finished != null) out.add(finished);
  }

  private @Nullable O take() {
    O taken = whole;
    waiting = null;
    whole = null;
    bytes = null;
    if (charge != null) charge.set(0);
    return taken;
  }

  /** Drops the message under way, if there is one. */
  protected final void releaseCurrentMessage() {
    O held = take();
    if (held != null) held.release();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    context = ctx;
  }

  /** A message that is cut short is reported as a {@link PrematureChannelClosureException}. */
  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    boolean cutShort = isUnderWay();
    releaseCurrentMessage();
    if (cutShort)
      ctx.fireExceptionCaught(
          new PrematureChannelClosureException("The channel closed in the middle of a message"));
    super.channelInactive(ctx);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    releaseCurrentMessage();
  }
}

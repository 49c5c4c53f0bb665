package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.HeldInput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream of bytes into messages. It keeps what {@link #decode} has not consumed until more
 * arrives, so a subclass only has to recognize one whole message.
 *
 * {@snippet :
 * class IntDecoder extends ByteToMessageDecoder {
 *   protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
 *     if (in.readableBytes() >= 4) out.add(in.readInt());
 *   }
 * }
 * }
 *
 * <p>It owns and releases the buffers that it reads, and the next handler owns each message. It
 * runs on its context's executor, and each channel needs its own.
 *
 * <p>If it is removed or replaced, even from inside {@code decode} or by a handler that it is
 * firing to, the messages already decoded go on first and the remaining bytes follow in one buffer.
 * While auto-read is off it asks for more input only if a read has yielded no message.
 */
public abstract class ByteToMessageDecoder extends ChannelInboundHandlerAdapter {
  /** Joins the bytes that a decoder holds with those of a new read. */
  public interface Cumulator {
    /** Takes over both buffers, and returns one with the readable bytes of each in turn. */
    ByteBuf cumulate(ByteBufAllocator alloc, ByteBuf cumulation, ByteBuf in);
  }

  /** The default. A decoder that uses it copies only frames that straddle reads. */
  public static final Cumulator MERGE_CUMULATOR = Undecoded::join;

  /** The same as {@link #MERGE_CUMULATOR}, which already leaves whole frames uncopied. */
  public static final Cumulator COMPOSITE_CUMULATOR = MERGE_CUMULATOR;

  private final Undecoded input = new Undecoded();

  private Cumulator cumulator = MERGE_CUMULATOR;
  private Demand demand = Demand.IDLE;
  private @Nullable HeldInput charge;
  private int awaited;
  private boolean singleDecode;

  /** Decoding or firing is on the stack, so a read, an end or a removal must wait for it. */
  private boolean busy;

  private boolean endWaiting;
  private boolean removalWaiting;
  private @Nullable Runnable dropWaiting;

  @SuppressWarnings("this-escape")
  protected ByteToMessageDecoder() {
    ensureNotSharable();
  }

  /**
   * Consumes one message's bytes and adds the message to {@code out}, or consumes nothing to wait
   * for more input. It is called again for as long as it consumes.
   *
   * <p>{@code in} may show only part of what has arrived, and is lent for this call: never release
   * it, and pass bytes on with {@code readRetainedSlice}. What this throws reaches {@code
   * exceptionCaught} as a {@link DecoderException}, and so does adding a message without consuming
   * a byte.
   */
  protected abstract void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception;

  /**
   * Called when the input ends, with whatever is left, which may be nothing. By default it calls
   * {@link #decode} if there are bytes. What it leaves unread is dropped.
   */
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    if (in.isReadable()) decode(ctx, in, out);
  }

  /** Runs as soon as this is removed, even during {@code decode}, before it hands anything on. */
  protected void handlerRemoving(ChannelHandlerContext ctx) throws Exception {}

  /** Runs once this has been removed and has handed on its bytes. */
  protected void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {}

  /**
   * A hint from a {@code decode} that is about to wait: it needs this many readable bytes in all.
   * No more than those are then copied to join the frame.
   */
  protected final void awaitReadableBytes(int total) {
    awaited = total;
  }

  /** Whether to stop after the first message of each read. Default: false. */
  public void setSingleDecode(boolean singleDecode) {
    this.singleDecode = singleDecode;
  }

  public boolean isSingleDecode() {
    return singleDecode;
  }

  /** Replaces the way in which the bytes of successive reads are joined. */
  public void setCumulator(Cumulator cumulator) {
    this.cumulator = requireNonNull(cumulator, "cumulator");
  }

  /** The bytes that {@code decode} sees. The decoder keeps ownership. */
  protected ByteBuf internalBuffer() {
    return input.front();
  }

  /** How many bytes are readable in {@link #internalBuffer}. */
  protected int actualReadableBytes() {
    return internalBuffer().readableBytes();
  }

  /** Frees consumed bytes, as happens after every read anyway. */
  protected final void discardSomeReadBytes() {
    if (!busy) input.trim(input.front().alloc(), awaited);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!(message instanceof ByteBuf read)) {
      demand = Demand.MET;
      ctx.fireChannelRead(message);
      return;
    }
    demand = demand.afterInput();
    input.add(read);
    if (busy) return;
    busy = true;
    if (charge != null) charge.set(0); // A frame that this read completes is charged where it goes.
    try {
      if (extend(ctx)) decodeAll(ctx, new ArrayList<>(1), false);
    } catch (Exception failure) {
      throw Outputs.decodingFailed(failure);
    } finally {
      leave(ctx);
    }
  }

  private boolean extend(ChannelHandlerContext ctx) {
    return cumulator == MERGE_CUMULATOR
        ? input.extend(ctx.alloc(), awaited)
        : input.extend(ctx.alloc(), cumulator);
  }

  private void decodeAll(ChannelHandlerContext ctx, List<Object> output, boolean atEnd)
      throws Exception {
    while (!removalWaiting) {
      ByteBuf in = input.front();
      int before = in.readableBytes();
      boolean produced = before > 0 && decodeOnce(ctx, in, output);
      if (dropWaiting != null) return;
      if (in.readableBytes() != before) {
        if (produced && !atEnd && isSingleDecode()) return;
        input.returnBorrowed();
      } else if (changedState()) {
        if (produced && !atEnd && isSingleDecode()) return;
      } else if (produced && !removalWaiting) {
        throw new DecoderException(
            getClass().getName() + ".decode() produced a message without consuming a byte");
      } else if (!extend(ctx)) {
        return;
      }
    }
  }

  /** Each message is fired before the next is decoded, as its receiver may change the protocol. */
  private boolean decodeOnce(ChannelHandlerContext ctx, ByteBuf in, List<Object> output)
      throws Exception {
    awaited = 0;
    int before = in.readableBytes();
    try {
      runDecode(ctx, in, output);
    } catch (Throwable failure) {
      fireOutput(ctx, output, false);
      boolean skipped = in.readableBytes() < before && !input.isEmpty();
      if (!skipped || !(failure instanceof DecoderException) || !skipsBadFrames()) throw failure;
      // Throwing would leave the good frames behind this one waiting for another read.
      ctx.handler().exceptionCaught(ctx, failure);
      return false;
    }
    return fireOutput(ctx, output, !input.isEmpty());
  }

  void runDecode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    decode(ctx, in, out);
  }

  void runDecodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    decodeLast(ctx, in, out);
  }

  final void keepConsumed(int count) {
    input.keep(count);
  }

  /** Whether a decode that consumed nothing has made progress all the same. It says so once. */
  boolean changedState() {
    return false;
  }

  /**
   * Whether a {@code decode} that consumes bytes and throws a {@link DecoderException} has skipped
   * a bad frame, so that the frames behind it can be decoded at once. Default: false.
   */
  protected boolean skipsBadFrames() {
    return false;
  }

  private boolean fireOutput(
      ChannelHandlerContext ctx, List<Object> output, boolean moreMayFollow) {
    if (output.isEmpty()) return false;
    demand = Demand.MET;
    Outputs.fire(ctx, output, moreMayFollow);
    return true;
  }

  /**
   * Runs when TLS starts in front of this. A decoder that consumes a message bit by bit forgets an
   * unfinished one, which came as plain text, and returns whether it had any.
   */
  protected boolean dropConsumedInput() {
    return false;
  }

  /**
   * For a decoder that consumes a message bit by bit: the memory that it holds of an unfinished
   * one. That counts against the budget, as unconsumed input does. Default: 0.
   */
  protected int consumedInputBytes() {
    return 0;
  }

  /** See {@link DecryptingDecoder}. */
  final void dropInput(Runnable onDropped) {
    dropWaiting = busy ? onDropped : null;
    if (busy || (!dropConsumedInput() && input.isEmpty())) return;
    input.release();
    onDropped.run();
  }

  /** Does what had to wait while this was busy. */
  private void leave(ChannelHandlerContext ctx) throws Exception {
    busy = false;
    if (dropWaiting != null) dropInput(dropWaiting);
    if (removalWaiting) {
      handOn(ctx);
    } else if (endWaiting) {
      endInput(ctx);
    } else {
      input.gather(ctx.alloc());
      input.trim(ctx.alloc(), awaited);
      charge(ctx, (long) input.front().capacity() + consumedInputBytes());
    }
  }

  private void charge(ChannelHandlerContext ctx, long held) {
    if (charge == null && held > 0) charge = Flow.of(ctx.channel()).heldInput();
    if (charge != null) charge.set(held);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    Demand batch = demand;
    demand = Demand.IDLE;
    batch.completeRead(ctx);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    try {
      endInput(ctx);
    } finally {
      ctx.fireChannelInactive();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    try {
      if (event instanceof ChannelInputShutdownEvent) endInput(ctx);
    } finally {
      ctx.fireUserEventTriggered(event);
    }
  }

  private void endInput(ChannelHandlerContext ctx) throws Exception {
    endWaiting = busy;
    if (busy) return;
    busy = true;
    demand = Demand.IDLE;
    List<Object> output = new ArrayList<>(1);
    try {
      decodeAll(ctx, output, true);
      if (!removalWaiting) runDecodeLast(ctx, input.front(), output);
    } catch (Exception failure) {
      throw Outputs.decodingFailed(failure);
    } finally {
      fireOutput(ctx, output, false);
      if (demand == Demand.MET) ctx.fireChannelReadComplete();
      demand = Demand.IDLE;
      if (!removalWaiting) input.release();
      endWaiting = false;
      leave(ctx);
    }
  }

  @Override
  public final void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    removalWaiting = true;
    try {
      handlerRemoving(ctx);
    } finally {
      if (!busy && removalWaiting) handOn(ctx);
    }
  }

  private void handOn(ChannelHandlerContext ctx) throws Exception {
    removalWaiting = endWaiting = false;
    try {
      input.gather(ctx.alloc());
      if (!input.isEmpty()) DecryptingDecoder.dropIfEarly(ctx, this);
      if (!input.isEmpty()) {
        ctx.fireChannelRead(input.takeFront());
        ctx.fireChannelReadComplete();
      } else if (demand == Demand.UNMET) {
        demand.completeRead(ctx); // The batch's own read-complete will no longer come here.
      }
    } finally {
      input.release();
      charge(ctx, 0);
      handlerRemoved0(ctx);
    }
  }
}

package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.TypeArguments;

/**
 * Encodes messages of one type as bytes, and then releases them. Other messages are passed on. A
 * failure to encode fails the write with an {@link EncoderException}. It runs on its context's
 * executor.
 *
 * {@snippet :
 * class IntEncoder extends MessageToByteEncoder<Integer> {
 *   protected void encode(ChannelHandlerContext ctx, Integer number, ByteBuf out) {
 *     out.writeInt(number);
 *   }
 * }
 * }
 */
public abstract class MessageToByteEncoder<I> extends ChannelOutboundHandlerAdapter {
  private static final TypeArguments MESSAGE_TYPES =
      new TypeArguments(MessageToByteEncoder.class, 0);

  private final Class<?> messageType;
  private final boolean preferDirect;

  protected MessageToByteEncoder() {
    this(true);
  }

  /** Unless {@code preferDirect} is true, {@link #encode} is given heap buffers. */
  protected MessageToByteEncoder(boolean preferDirect) {
    this.messageType = MESSAGE_TYPES.get(getClass());
    this.preferDirect = preferDirect;
  }

  protected MessageToByteEncoder(Class<? extends I> messageType) {
    this(messageType, true);
  }

  protected MessageToByteEncoder(Class<? extends I> messageType, boolean preferDirect) {
    this.messageType = requireNonNull(messageType, "messageType");
    this.preferDirect = preferDirect;
  }

  /**
   * Writes the message's bytes to {@code out}, which grows as needed. Release neither: the encoder
   * releases the message and sends the buffer. What this throws fails the write, and nothing is
   * sent.
   */
  protected abstract void encode(ChannelHandlerContext ctx, I message, ByteBuf out)
      throws Exception;

  /** The buffer for {@link #encode}, which the encoder takes over. Override it to give a size. */
  protected ByteBuf allocateBuffer(ChannelHandlerContext ctx, I message, boolean preferDirect)
      throws Exception {
    return preferDirect ? ctx.alloc().ioBuffer() : ctx.alloc().heapBuffer();
  }

  protected boolean isPreferDirect() {
    return preferDirect;
  }

  /** Whether to encode this message, or else pass it on. By default its type decides. */
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return messageType.isInstance(message);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    ctx.write(acceptOutboundMessage(message) ? toBytes(ctx, (I) message) : message, promise);
  }

  private ByteBuf toBytes(ChannelHandlerContext ctx, I message) {
    ByteBuf unfinished = null;
    try {
      ByteBuf bytes;
      try {
        unfinished = bytes = allocateBuffer(ctx, message, preferDirect);
        encode(ctx, message, bytes);
      } finally {
        ReferenceCountUtil.release(message);
      }
      unfinished = null;
      return bytes;
    } catch (Exception failure) {
      throw Outputs.encodingFailed(failure);
    } finally {
      ReferenceCountUtil.safeRelease(unfinished);
    }
  }
}

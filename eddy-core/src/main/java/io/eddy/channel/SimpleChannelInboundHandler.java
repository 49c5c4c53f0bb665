package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.TypeArguments;

/**
 * Handles messages of one type, and releases each for you afterwards. Messages of other types are
 * passed on. It runs on its context's executor.
 *
 * {@snippet :
 * class Printer extends SimpleChannelInboundHandler<ByteBuf> {
 *   protected void channelRead0(ChannelHandlerContext ctx, ByteBuf bytes) {
 *     System.out.print(bytes.toString(US_ASCII));
 *   }
 * }
 * }
 */
public abstract class SimpleChannelInboundHandler<I> extends ChannelInboundHandlerAdapter {
  private static final TypeArguments MESSAGE_TYPES =
      new TypeArguments(SimpleChannelInboundHandler.class, 0);

  private final Class<?> messageType;
  private final boolean autoRelease;

  /** Handles the type that the subclass gives for {@code I}. */
  protected SimpleChannelInboundHandler() {
    this(true);
  }

  /** With {@code autoRelease} false, {@link #channelRead0} must release each message itself. */
  protected SimpleChannelInboundHandler(boolean autoRelease) {
    this.messageType = MESSAGE_TYPES.get(getClass());
    this.autoRelease = autoRelease;
  }

  /** Handles the given type, for a subclass that is generic itself. */
  protected SimpleChannelInboundHandler(Class<? extends I> messageType) {
    this(messageType, true);
  }

  /** Handles the given type, for a subclass that is generic itself. */
  protected SimpleChannelInboundHandler(Class<? extends I> messageType, boolean autoRelease) {
    this.messageType = requireNonNull(messageType, "messageType");
    this.autoRelease = autoRelease;
  }

  /**
   * Handles one message, which is released when this returns or throws, unless auto-release is off.
   * So retain it if you keep it, write it or pass it on. What this throws goes to {@code
   * exceptionCaught}.
   */
  protected abstract void channelRead0(ChannelHandlerContext ctx, I message) throws Exception;

  /**
   * Whether the message is for {@link #channelRead0}. By default, whether it has the handler's
   * type.
   */
  public boolean acceptInboundMessage(Object message) throws Exception {
    return messageType.isInstance(message);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!acceptInboundMessage(message)) {
      ctx.fireChannelRead(message);
      return;
    }
    try {
      channelRead0(ctx, (I) message);
    } finally {
      if (autoRelease) ReferenceCountUtil.release(message);
    }
  }
}

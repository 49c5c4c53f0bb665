package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.TypeArguments;

/**
 * Handles messages of one type and then releases them. Other messages are passed on. It runs on its
 * context's executor.
 */
public abstract class SimpleChannelInboundHandler<I> extends ChannelInboundHandlerAdapter {
  private static final TypeArguments MESSAGE_TYPES =
      new TypeArguments(SimpleChannelInboundHandler.class, 0);

  private final Class<?> messageType;
  private final boolean autoRelease;

  protected SimpleChannelInboundHandler() {
    this(true);
  }

  protected SimpleChannelInboundHandler(boolean autoRelease) {
    this.messageType = MESSAGE_TYPES.get(getClass());
    this.autoRelease = autoRelease;
  }

  protected SimpleChannelInboundHandler(Class<? extends I> messageType) {
    this(messageType, true);
  }

  protected SimpleChannelInboundHandler(Class<? extends I> messageType, boolean autoRelease) {
    this.messageType = requireNonNull(messageType, "messageType");
    this.autoRelease = autoRelease;
  }

  /** To keep the message or write it, retain it. */
  protected abstract void channelRead0(ChannelHandlerContext ctx, I message) throws Exception;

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

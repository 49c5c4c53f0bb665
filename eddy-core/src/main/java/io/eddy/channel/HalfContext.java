package io.eddy.channel;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.PartOf;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The context of one of the two handlers in a {@link CombinedChannelDuplexHandler}. While that
 * handler is absent, every call is passed on. The handler's executor owns it.
 */
final class HalfContext implements ChannelHandlerContext, PartOf<ChannelHandlerContext> {
  private static final ChannelDuplexHandler PASS_THROUGH = new ChannelDuplexHandler();

  // Who gets the calls. Typed, because a cast to an interface costs as much as the call.
  ChannelInboundHandler events = PASS_THROUGH;
  ChannelOutboundHandler operations = PASS_THROUGH;

  /** The half that sees the exceptions which this one passes on. */
  private final @Nullable HalfContext nextHalf;

  private ChannelHandler handler = PASS_THROUGH;

  @SuppressWarnings("NullAway.Init") // No handler sees this context before it has joined.
  private ChannelHandlerContext whole;

  HalfContext(@Nullable HalfContext nextHalf) {
    this.nextHalf = nextHalf;
  }

  void join(ChannelHandlerContext whole, ChannelHandler handler) {
    this.whole = whole;
    this.handler = handler;
    if (handler instanceof ChannelInboundHandler inbound) events = inbound;
    if (handler instanceof ChannelOutboundHandler outbound) operations = outbound;
  }

  /** Any thread may call it. */
  void leave() {
    if (whole == null) throw new IllegalStateException("The handler is not in a pipeline yet");
    if (!executor().inEventLoop() && Essential.offer(executor(), this::leave)) return;
    if (isEmpty()) return;
    events = PASS_THROUGH;
    operations = PASS_THROUGH;
    try {
      handler.handlerRemoved(this);
    } catch (Throwable failure) {
      fireExceptionCaught(
          new ChannelPipelineException(
              handler.getClass().getName() + ".handlerRemoved threw", failure));
    }
  }

  private boolean isEmpty() {
    return events == PASS_THROUGH && operations == PASS_THROUGH;
  }

  /** Any thread may call it. */
  void caught(Throwable cause) {
    if (!executor().inEventLoop() && Essential.offer(executor(), () -> caught(cause))) return;
    try {
      (isEmpty() ? PASS_THROUGH : handler).exceptionCaught(this, cause);
    } catch (Throwable second) {
      if (second != cause) second.addSuppressed(cause);
      whole.fireExceptionCaught(second);
    }
  }

  @Override
  public ChannelHandlerContext whole() {
    return whole;
  }

  @Override
  public ChannelHandlerContext fireExceptionCaught(Throwable cause) {
    if (nextHalf != null) nextHalf.caught(cause);
    else whole.fireExceptionCaught(cause);
    return this;
  }

  @Override
  public ChannelHandler handler() {
    return handler;
  }

  @Override
  public boolean isRemoved() {
    return isEmpty() || whole.isRemoved();
  }

  @Override
  public ChannelHandlerContext fireChannelRegistered() {
    whole.fireChannelRegistered();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelUnregistered() {
    whole.fireChannelUnregistered();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelActive() {
    whole.fireChannelActive();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelInactive() {
    whole.fireChannelInactive();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelRead(Object message) {
    whole.fireChannelRead(message);
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelReadComplete() {
    whole.fireChannelReadComplete();
    return this;
  }

  @Override
  public ChannelHandlerContext fireUserEventTriggered(Object event) {
    whole.fireUserEventTriggered(event);
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelWritabilityChanged() {
    whole.fireChannelWritabilityChanged();
    return this;
  }

  @Override
  public ChannelFuture bind(SocketAddress localAddress, ChannelPromise promise) {
    return whole.bind(localAddress, promise);
  }

  @Override
  public ChannelFuture connect(
      SocketAddress remoteAddress, @Nullable SocketAddress localAddress, ChannelPromise promise) {
    return whole.connect(remoteAddress, localAddress, promise);
  }

  @Override
  public ChannelFuture disconnect(ChannelPromise promise) {
    return whole.disconnect(promise);
  }

  @Override
  public ChannelFuture close(ChannelPromise promise) {
    return whole.close(promise);
  }

  @Override
  public ChannelFuture deregister(ChannelPromise promise) {
    return whole.deregister(promise);
  }

  @Override
  public ChannelHandlerContext read() {
    whole.read();
    return this;
  }

  @Override
  public ChannelFuture write(Object message, ChannelPromise promise) {
    return whole.write(message, promise);
  }

  @Override
  public ChannelHandlerContext flush() {
    whole.flush();
    return this;
  }

  @Override
  public ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    return whole.writeAndFlush(message, promise);
  }

  @Override
  public ChannelPromise newPromise() {
    return whole.newPromise();
  }

  @Override
  public ChannelPromise voidPromise() {
    return whole.voidPromise();
  }

  @Override
  public Channel channel() {
    return whole.channel();
  }

  @Override
  public ChannelPipeline pipeline() {
    return whole.pipeline();
  }

  @Override
  public EventExecutor executor() {
    return whole.executor();
  }

  @Override
  public String name() {
    return whole.name();
  }
}

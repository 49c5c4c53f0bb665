package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * An inbound and an outbound handler that take one place in a pipeline. What either fires or writes
 * goes to this handler's neighbours, except that an exception passes through both. Each owns the
 * messages that it is given. It runs on its context's executor.
 */
public class CombinedChannelDuplexHandler<
        I extends ChannelInboundHandler, O extends ChannelOutboundHandler>
    extends ChannelDuplexHandler {
  private @Nullable I inbound;
  private @Nullable O outbound;
  private volatile @Nullable HalfContext inboundContext;
  private volatile @Nullable HalfContext outboundContext;

  /** A subclass must call {@link #init} before this is added to a pipeline. */
  @SuppressWarnings("this-escape")
  protected CombinedChannelDuplexHandler() {
    ensureNotSharable();
  }

  public CombinedChannelDuplexHandler(I inboundHandler, O outboundHandler) {
    this();
    init(inboundHandler, outboundHandler);
  }

  protected final void init(I inboundHandler, O outboundHandler) {
    if (inbound != null) throw new IllegalStateException("The two handlers have been set already");
    requireNonNull(inboundHandler, "inboundHandler");
    requireNonNull(outboundHandler, "outboundHandler");
    if (inboundHandler instanceof ChannelOutboundHandler
        || outboundHandler instanceof ChannelInboundHandler) {
      throw new IllegalArgumentException(
          "A duplex handler cannot be combined: half of its methods would never be called");
    }
    inbound = inboundHandler;
    outbound = outboundHandler;
  }

  protected final I inboundHandler() {
    if (inbound == null) throw uninitialized();
    return inbound;
  }

  protected final O outboundHandler() {
    if (outbound == null) throw uninitialized();
    return outbound;
  }

  private IllegalStateException uninitialized() {
    return new IllegalStateException(getClass().getName() + " must call init() before it is used");
  }

  /** From now on events pass by the inbound handler. */
  public final void removeInboundHandler() {
    added(inboundContext).remove();
  }

  /** From now on operations pass by the outbound handler. */
  public final void removeOutboundHandler() {
    added(outboundContext).remove();
  }

  private static HalfContext added(@Nullable HalfContext half) {
    if (half == null) throw new IllegalStateException("The handler is not in a pipeline yet");
    return half;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    var out = new HalfContext(ctx, outboundHandler(), null);
    var in = new HalfContext(ctx, inboundHandler(), out);
    outboundContext = out;
    inboundContext = in;
    try {
      inboundHandler().handlerAdded(in);
    } finally {
      outboundHandler().handlerAdded(out);
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    if (inboundContext == null) return; // handlerAdded found no handlers.
    removeInboundHandler();
    removeOutboundHandler();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    added(inboundContext).caught(cause);
  }

  @Override
  public void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelRegistered(half);
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelUnregistered(half);
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelActive(half);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelInactive(half);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelRead(half, message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelReadComplete(half);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().userEventTriggered(half, event);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(inboundContext);
    half.inbound().channelWritabilityChanged(half);
  }

  @Override
  public void bind(ChannelHandlerContext ctx, SocketAddress localAddress, ChannelPromise promise)
      throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().bind(half, localAddress, promise);
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remoteAddress,
      @Nullable SocketAddress localAddress,
      ChannelPromise promise)
      throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().connect(half, remoteAddress, localAddress, promise);
  }

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().disconnect(half, promise);
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().close(half, promise);
  }

  @Override
  public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().deregister(half, promise);
  }

  @Override
  public void read(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().read(half);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().write(half, message, promise);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    HalfContext half = added(outboundContext);
    half.outbound().flush(half);
  }
}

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
  private final HalfContext out = new HalfContext(null);
  private final HalfContext in = new HalfContext(out);

  /** A subclass must call {@link #init} before this is added to a pipeline. */
  @SuppressWarnings("this-escape")
  protected CombinedChannelDuplexHandler() {
    ensureNotSharable();
  }

  public CombinedChannelDuplexHandler(I inboundHandler, O outboundHandler) {
    this();
    init(inboundHandler, outboundHandler);
  }

  /** Sets the two handlers, once. Neither may be both inbound and outbound. */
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

  public final I inboundHandler() {
    if (inbound == null) throw uninitialized();
    return inbound;
  }

  public final O outboundHandler() {
    if (outbound == null) throw uninitialized();
    return outbound;
  }

  private IllegalStateException uninitialized() {
    return new IllegalStateException(getClass().getName() + " must call init() before it is used");
  }

  /** From now on events pass by the inbound handler. */
  public final void removeInboundHandler() {
    in.leave();
  }

  /** From now on operations pass by the outbound handler. */
  public final void removeOutboundHandler() {
    out.leave();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    in.join(ctx, inboundHandler());
    out.join(ctx, outboundHandler());
    try {
      inboundHandler().handlerAdded(in);
    } finally {
      outboundHandler().handlerAdded(out);
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    if (inbound == null) return; // handlerAdded found no handlers.
    removeInboundHandler();
    removeOutboundHandler();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    in.caught(cause);
  }

  @Override
  public void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    in.events.channelRegistered(in);
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext ctx) throws Exception {
    in.events.channelUnregistered(in);
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    in.events.channelActive(in);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    in.events.channelInactive(in);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    in.events.channelRead(in, message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    in.events.channelReadComplete(in);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    in.events.userEventTriggered(in, event);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
    in.events.channelWritabilityChanged(in);
  }

  @Override
  public void bind(ChannelHandlerContext ctx, SocketAddress localAddress, ChannelPromise promise)
      throws Exception {
    out.operations.bind(out, localAddress, promise);
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remoteAddress,
      @Nullable SocketAddress localAddress,
      ChannelPromise promise)
      throws Exception {
    out.operations.connect(out, remoteAddress, localAddress, promise);
  }

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    out.operations.disconnect(out, promise);
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    out.operations.close(out, promise);
  }

  @Override
  public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    out.operations.deregister(out, promise);
  }

  @Override
  public void read(ChannelHandlerContext ctx) throws Exception {
    out.operations.read(out);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    out.operations.write(out, message, promise);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    out.operations.flush(out);
  }
}

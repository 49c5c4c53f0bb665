package io.eddy.handler.codec.compression;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.compression.internal.Deflation;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Compresses with the JDK. Each buffer can be inflated as soon as it arrives, and closing the
 * channel ends the stream. It runs on its context's executor, and releases what it compresses.
 */
public class JdkZlibEncoder extends ZlibEncoder {
  private final Deflation deflation;
  private volatile @Nullable ChannelHandlerContext context;
  private volatile boolean ended;

  public JdkZlibEncoder() {
    this(6);
  }

  public JdkZlibEncoder(int compressionLevel) {
    this(ZlibWrapper.ZLIB, compressionLevel);
  }

  public JdkZlibEncoder(ZlibWrapper wrapper) {
    this(wrapper, 6);
  }

  public JdkZlibEncoder(byte[] dictionary) {
    this(6, dictionary);
  }

  public JdkZlibEncoder(ZlibWrapper wrapper, int compressionLevel) {
    this(wrapper, compressionLevel, Deflation.MAX_WINDOW_BITS);
  }

  public JdkZlibEncoder(int compressionLevel, byte[] dictionary) {
    this(compressionLevel);
    deflation.useDictionary(dictionary);
  }

  JdkZlibEncoder(ZlibWrapper wrapper, int level, int windowBits) {
    if (requireNonNull(wrapper, "wrapper") == ZlibWrapper.ZLIB_OR_NONE)
      throw new IllegalArgumentException("ZLIB_OR_NONE is only for decoding");
    deflation =
        new Deflation(
            wrapper == ZlibWrapper.GZIP,
            wrapper == ZlibWrapper.ZLIB,
            Checks.between(level, -1, 9, "compressionLevel"),
            windowBits);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    context = ctx;
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, ByteBuf in, ByteBuf out) throws Exception {
    if (ended) out.writeBytes(in, in.readerIndex(), in.readableBytes());
    else if (in.isReadable()) deflation.compress(in, false, out);
  }

  @Override
  public boolean isClosed() {
    return ended;
  }

  @Override
  public ChannelFuture close() {
    return close(context().newPromise());
  }

  @Override
  public ChannelFuture close(ChannelPromise promise) {
    ChannelHandlerContext ctx = context();
    if (ctx.executor().inEventLoop()) end(ctx, promise);
    else ctx.executor().execute(() -> end(ctx, promise));
    return promise;
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    if (ctx.channel().isActive()) end(ctx, ctx.newPromise());
    ctx.close(promise);
  }

  private ChannelHandlerContext context() {
    ChannelHandlerContext ctx = context;
    if (ctx == null) throw new IllegalStateException("The encoder is not in a pipeline");
    return ctx;
  }

  private void end(ChannelHandlerContext ctx, ChannelPromise promise) {
    if (ended) {
      promise.trySuccess();
      return;
    }
    ended = true;
    ByteBuf ending = Unpooled.buffer(32);
    try (deflation) {
      deflation.compress(Unpooled.EMPTY_BUFFER, true, ending);
    }
    ctx.writeAndFlush(ending, promise);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    ended = true;
    deflation.close();
  }
}

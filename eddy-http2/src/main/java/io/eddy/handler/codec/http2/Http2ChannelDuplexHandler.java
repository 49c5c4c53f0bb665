package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import org.jspecify.annotations.Nullable;

/** A handler behind an {@link Http2FrameCodec} that can open and visit its streams. */
public abstract class Http2ChannelDuplexHandler extends ChannelDuplexHandler {
  private volatile @Nullable Http2FrameCodec codec;

  public Http2ChannelDuplexHandler() {}

  @Override
  public final void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    codec = ctx.pipeline().get(Http2FrameCodec.class);
    codec();
    handlerAdded0(ctx);
  }

  /**
   * Takes the place of {@code handlerAdded}. The codec has been found by then, so {@link
   * #newStream} works.
   */
  protected void handlerAdded0(ChannelHandlerContext ctx) throws Exception {}

  @Override
  public final void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    try {
      handlerRemoved0(ctx);
    } finally {
      codec = null;
    }
  }

  /**
   * Takes the place of {@code handlerRemoved}. {@link #newStream} stops working once it returns.
   */
  protected void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {}

  final Http2FrameCodec codec() {
    Http2FrameCodec found = codec;
    if (found == null)
      throw new IllegalStateException(
          getClass().getName() + " must be in a pipeline, behind an Http2FrameCodec");
    return found;
  }

  /** A stream that the first headers written with it will open. Any thread may call it. */
  public final Http2FrameStream newStream() {
    codec();
    return new CodecStream();
  }

  /**
   * Visits the open and half-closed streams until the visitor returns false. Call it on the loop.
   */
  protected final void forEachActiveStream(Http2FrameStreamVisitor visitor) throws Http2Exception {
    codec().forEachActiveStream(visitor);
  }
}

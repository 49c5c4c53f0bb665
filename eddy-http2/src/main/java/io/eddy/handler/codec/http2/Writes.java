package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/** What the classes that write frames share. */
final class Writes {
  private Writes() {}

  /** For a write of the protocol's own. Its failure is not logged: the connection has failed. */
  static ChannelPromise unobserved(ChannelHandlerContext ctx) {
    return new DefaultChannelPromise(ctx.channel(), ctx.executor());
  }

  static ChannelFuture refuse(@Nullable Object message, ChannelPromise promise, Throwable cause) {
    if (ReferenceCountUtil.refCnt(message) > 0) ReferenceCountUtil.safeRelease(message);
    promise.tryFailure(cause);
    return promise;
  }
}

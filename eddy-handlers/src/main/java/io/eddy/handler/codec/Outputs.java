package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCountUtil;
import java.util.List;

/** Passes on what a codec has produced, in order, and takes over its ownership. */
final class Outputs {
  private Outputs() {}

  /** Fires and clears the messages. Flushes are joined for all but the last that a read yields. */
  static void fire(ChannelHandlerContext ctx, List<Object> messages, boolean moreMayFollow) {
    int count = messages.size();
    int fired = 0;
    try {
      while (fired < count) {
        Object message = messages.get(fired++);
        if (moreMayFollow || fired < count) Flow.of(ctx.channel()).fireWithMoreToCome(ctx, message);
        else ctx.fireChannelRead(message);
      }
    } finally {
      release(messages, fired);
    }
  }

  /**
   * Writes the parts of one message. The promise fails as soon as any of them does. Nothing follows
   * bytes that have failed, since the peer would misread the stream from that gap on.
   */
  static void write(ChannelHandlerContext ctx, List<Object> parts, ChannelPromise promise) {
    int count = parts.size();
    int written = 0;
    try {
      // Cancelling from here on would leave half a message in the stream.
      if (count > 1 && !promise.setUncancellable()) return;
      while (written < count) {
        Object part = parts.get(written++);
        boolean completes = written == count && (count == 1 || !promise.isDone());
        ctx.write(part, completes || promise.isVoid() ? promise : new PartPromise(promise));
        if (written < count && part instanceof ByteBuf && promise.isDone()) return;
      }
    } finally {
      release(parts, written);
    }
  }

  /** Releases the messages from this index on, and clears the list. */
  static void release(List<Object> messages, int from) {
    for (int i = from; i < messages.size(); i++) ReferenceCountUtil.safeRelease(messages.get(i));
    messages.clear();
  }

  static CodecException decodingFailed(Exception cause) {
    if (cause instanceof PrematureChannelClosureException cut) return cut; // Retries look for it.
    return cause instanceof DecoderException own ? own : new DecoderException(cause);
  }

  static EncoderException encodingFailed(Exception cause) {
    return cause instanceof EncoderException own ? own : new EncoderException(cause);
  }

  /** Forwards failure without a listener, which would cost every successful write a call. */
  private static final class PartPromise extends DefaultChannelPromise {
    private final ChannelPromise whole;

    PartPromise(ChannelPromise whole) {
      super(whole.channel());
      this.whole = whole;
    }

    @Override
    public boolean tryFailure(Throwable cause) {
      whole.tryFailure(cause);
      return super.tryFailure(cause);
    }

    @Override
    public ChannelPromise setFailure(Throwable cause) {
      whole.tryFailure(cause);
      return super.setFailure(cause);
    }
  }
}

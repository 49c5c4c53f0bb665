package io.eddy.handler.codec;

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

  /** Writes the parts of one message. The promise fails as soon as any of them does. */
  static void write(ChannelHandlerContext ctx, List<Object> parts, ChannelPromise promise) {
    int last = parts.size() - 1;
    int written = 0;
    try {
      while (written < last) {
        if (!writePart(ctx, parts.get(written++), promise)) return;
      }
      ctx.write(parts.get(written++), promise);
    } finally {
      release(parts, written);
    }
  }

  /** Writes a part that is not the last. Returns whether the rest should follow. */
  private static boolean writePart(ChannelHandlerContext ctx, Object part, ChannelPromise whole) {
    // Cancelling from here on would leave half a message in the stream.
    if (!whole.setUncancellable()) {
      ReferenceCountUtil.safeRelease(part);
      return false;
    }
    ctx.write(part, whole.isVoid() ? whole : new PartPromise(whole));
    return !whole.isDone();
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

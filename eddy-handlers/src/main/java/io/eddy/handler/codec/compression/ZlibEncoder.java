package io.eddy.handler.codec.compression;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.MessageToByteEncoder;

/** Compresses buffers into one stream, and releases them. It runs on its context's executor. */
public abstract class ZlibEncoder extends MessageToByteEncoder<ByteBuf> {
  protected ZlibEncoder() {
    super(ByteBuf.class, false);
  }

  /** Whether the stream has been ended. */
  public abstract boolean isClosed();

  /**
   * Ends the compressed stream, and leaves the channel open. Later buffers pass as they are. Any
   * thread may call it, and the future succeeds once the stream's end has been sent.
   */
  public abstract ChannelFuture close();

  /** Like {@link #close()}, and completes the given promise. */
  public abstract ChannelFuture close(ChannelPromise promise);
}

package io.eddy.handler.stream;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import org.jspecify.annotations.Nullable;

/**
 * Content that a {@link ChunkedWriteHandler} pulls chunk by chunk, and closes when it is done. One
 * thread at a time may use it, and the caller owns each chunk.
 */
public interface ChunkedInput<B> {
  /**
   * Whether every chunk has been read. It is asked after each one, and should not block for long.
   */
  boolean isEndOfInput() throws Exception;

  /**
   * The next chunk, which the caller owns. Null means the end or, if {@link #isEndOfInput} is
   * false, that the transfer waits for {@link ChunkedWriteHandler#resumeTransfer}.
   */
  @Nullable B readChunk(ByteBufAllocator allocator) throws Exception;

  /** Like {@link #readChunk(ByteBufAllocator)}, with the context's allocator. */
  default @Nullable B readChunk(ChannelHandlerContext ctx) throws Exception {
    return readChunk(ctx.alloc());
  }

  /** The length of the whole, or -1 if it is unknown. */
  long length();

  /** How much has been read. */
  long progress();

  /** Frees the source. The handler calls it once, whether the transfer succeeded or not. */
  void close() throws Exception;
}

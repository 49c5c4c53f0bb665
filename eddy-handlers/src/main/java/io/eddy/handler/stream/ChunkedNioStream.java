package io.eddy.handler.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ReadableByteChannel} in chunks of up to 8 KiB by default. The caller of {@link
 * #readChunk} owns each. If a non-blocking channel has nothing, the transfer waits for {@link
 * ChunkedWriteHandler#resumeTransfer}. Closing this closes the channel. One thread at a time may
 * use it.
 */
public class ChunkedNioStream implements ChunkedInput<ByteBuf> {
  private final ReadableByteChannel in;

  /** Only a read can show the end, so what that brings waits here. */
  private final ByteBuffer ahead;

  private long transferred;
  private boolean ended;

  public ChunkedNioStream(ReadableByteChannel in) {
    this(in, FileRange.DEFAULT_CHUNK_SIZE);
  }

  public ChunkedNioStream(ReadableByteChannel in, int chunkSize) {
    this.in = requireNonNull(in, "in");
    this.ahead = ByteBuffer.allocate(Checks.positive(chunkSize, "chunkSize"));
  }

  public long transferredBytes() {
    return transferred;
  }

  @Override
  public boolean isEndOfInput() throws Exception {
    if (!ended && ahead.position() == 0) ended = in.read(ahead) < 0;
    return ended;
  }

  @Override
  public @Nullable ByteBuf readChunk(ByteBufAllocator allocator) throws Exception {
    if (isEndOfInput() || ahead.position() == 0) return null;
    ByteBuf chunk = allocator.ioBuffer(ahead.position()).writeBytes(ahead.flip());
    ahead.clear();
    transferred += chunk.readableBytes();
    return chunk;
  }

  @Override
  public @Nullable ByteBuf readChunk(ChannelHandlerContext ctx) throws Exception {
    return readChunk(ctx.alloc());
  }

  @Override
  public long length() {
    return -1;
  }

  @Override
  public long progress() {
    return transferred;
  }

  @Override
  public void close() throws Exception {
    ended = true;
    in.close();
  }
}

package io.eddy.handler.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import java.io.BufferedInputStream;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@link InputStream} in chunks of up to 8 KiB by default. The caller of {@link #readChunk} owns
 * each. It is read on its handler's executor, so on a loop it must not block for long. Closing this
 * closes the stream. One thread at a time may use it.
 */
public class ChunkedStream implements ChunkedInput<ByteBuf> {
  private final BufferedInputStream in;
  private final int chunkSize;
  private long transferred;
  private boolean ended;

  public ChunkedStream(InputStream in) {
    this(in, FileRange.DEFAULT_CHUNK_SIZE);
  }

  public ChunkedStream(InputStream in, int chunkSize) {
    this.in = new BufferedInputStream(requireNonNull(in, "in"));
    this.chunkSize = Checks.positive(chunkSize, "chunkSize");
  }

  public long transferredBytes() {
    return transferred;
  }

  @Override
  public boolean isEndOfInput() throws Exception {
    if (ended) return true;
    in.mark(1);
    ended = in.read() < 0;
    in.reset();
    return ended;
  }

  @Override
  public @Nullable ByteBuf readChunk(ByteBufAllocator allocator) throws Exception {
    if (isEndOfInput()) return null;
    byte[] bytes = new byte[chunkSize];
    int count = in.read(bytes);
    transferred += count;
    return allocator.ioBuffer(count).writeBytes(bytes, 0, count);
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

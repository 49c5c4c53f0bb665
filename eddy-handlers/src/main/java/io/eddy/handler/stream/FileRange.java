package io.eddy.handler.stream;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A range of a file, read by position: all that the two file inputs do.
 *
 * <p>It is public only because javac infers it as the common supertype of its subclasses.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class FileRange implements ChunkedInput<ByteBuf> {
  static final int DEFAULT_CHUNK_SIZE = 8192;

  private final long start;
  private final long end;
  private final FileChannel file;
  private final int chunkSize;
  private long position;

  FileRange(FileChannel file, long offset, long length, int chunkSize) throws IOException {
    this.chunkSize = Checks.positive(chunkSize, "chunkSize");
    this.start = Checks.notNegative(offset, "offset");
    this.end = Math.addExact(offset, Checks.notNegative(length, "length"));
    this.file = file;
    this.position = offset;
    if (!file.isOpen()) throw new ClosedChannelException();
  }

  FileRange(File path, int chunkSize) throws IOException {
    Checks.positive(chunkSize, "chunkSize"); // First, so that a bad argument leaves nothing open.
    FileChannel opened = new RandomAccessFile(path, "r").getChannel();
    this(opened, 0, opened.size(), chunkSize);
  }

  /** Where in the file the range starts. */
  public long startOffset() {
    return start;
  }

  /** Where in the file the range ends: one past its last byte. */
  public long endOffset() {
    return end;
  }

  /** Where in the file the next chunk starts. */
  public long currentOffset() {
    return position;
  }

  @Override
  public long length() {
    return end - start;
  }

  @Override
  public long progress() {
    return position - start;
  }

  @Override
  public boolean isEndOfInput() throws Exception {
    return position == end;
  }

  @Override
  public @Nullable ByteBuf readChunk(ChannelHandlerContext ctx) throws Exception {
    return readChunk(ctx.alloc());
  }

  @Override
  public @Nullable ByteBuf readChunk(ByteBufAllocator allocator) throws Exception {
    if (position == end) return null;
    int size = (int) Math.min(chunkSize, end - position);
    ByteBuf chunk = allocator.ioBuffer(size);
    try {
      while (chunk.readableBytes() < size) {
        long at = position + chunk.readableBytes();
        if (chunk.writeBytes(file, at, size - chunk.readableBytes()) < 0) {
          throw new EOFException(
              "The file ends at byte " + file.size() + ", but was to be sent up to " + end);
        }
      }
    } catch (Throwable failure) {
      chunk.release();
      throw failure;
    }
    position += size;
    return chunk;
  }

  @Override
  public void close() throws Exception {
    file.close();
  }
}

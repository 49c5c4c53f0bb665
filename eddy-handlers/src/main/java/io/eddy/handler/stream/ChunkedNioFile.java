package io.eddy.handler.stream;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * A {@link FileChannel}, or a range of one, in chunks of 8 KiB by default. The caller of {@link
 * #readChunk} owns each. The channel's position is left alone, and closing this closes it. One
 * thread at a time may use it.
 */
public class ChunkedNioFile extends FileRange {
  public ChunkedNioFile(File file) throws IOException {
    this(file, DEFAULT_CHUNK_SIZE);
  }

  public ChunkedNioFile(File file, int chunkSize) throws IOException {
    super(file, chunkSize);
  }

  public ChunkedNioFile(FileChannel file) throws IOException {
    this(file, DEFAULT_CHUNK_SIZE);
  }

  public ChunkedNioFile(FileChannel file, int chunkSize) throws IOException {
    this(file, 0, file.size(), chunkSize);
  }

  public ChunkedNioFile(FileChannel file, long offset, long length, int chunkSize)
      throws IOException {
    super(file, offset, length, chunkSize);
  }
}

package io.eddy.handler.stream;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * A file, or a range of one, in chunks of 8 KiB by default. The caller of {@link #readChunk} owns
 * each. Closing this closes the file. One thread at a time may use it.
 */
public class ChunkedFile extends FileRange {
  public ChunkedFile(File file) throws IOException {
    this(file, DEFAULT_CHUNK_SIZE);
  }

  public ChunkedFile(File file, int chunkSize) throws IOException {
    super(file, chunkSize);
  }

  public ChunkedFile(RandomAccessFile file) throws IOException {
    this(file, DEFAULT_CHUNK_SIZE);
  }

  public ChunkedFile(RandomAccessFile file, int chunkSize) throws IOException {
    this(file, 0, file.length(), chunkSize);
  }

  public ChunkedFile(RandomAccessFile file, long offset, long length, int chunkSize)
      throws IOException {
    super(file.getChannel(), offset, length, chunkSize);
  }
}

package io.eddy.util.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Fails once a stream has given more than so many bytes. One thread at a time may use it. */
public final class BoundedInputStream extends FilterInputStream {
  private final int limit;
  private long taken;

  public BoundedInputStream(InputStream source) {
    this(source, 8192);
  }

  public BoundedInputStream(InputStream source, int limit) {
    super(source);
    this.limit = Checks.positive(limit, "limit");
  }

  @Override
  public int read() throws IOException {
    int value = in.read();
    if (value >= 0) count(1);
    return value;
  }

  @Override
  public int read(byte[] target, int index, int length) throws IOException {
    int read = in.read(target, index, length);
    if (read > 0) count(read);
    return read;
  }

  private void count(int bytes) throws IOException {
    taken += bytes;
    if (taken > limit) throw new IOException("The stream is longer than " + limit + " bytes");
  }
}

package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.AbstractReferenceCounted;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.FileSink;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A region that is sent without a copy through Java. Its last release closes the file. If the file
 * shrinks before it is sent, the write fails and the channel closes. Any thread may call it, and a
 * write takes over its count.
 *
 * {@snippet :
 * File file = new File("index.html");
 * ctx.writeAndFlush(new DefaultFileRegion(file, 0, file.length()));
 * }
 *
 * <p>TLS and compression need to see the bytes, so behind them write a {@code ChunkedFile} instead.
 */
public class DefaultFileRegion extends AbstractReferenceCounted implements FileRegion {
  private static final long MOST_AT_ONCE = 2 << 20;

  private final @Nullable Path path;
  private final long start;
  private final long count;

  // Guarded by this, because a retained region can be written to channels on several loops.
  private @Nullable FileChannel channel;
  private @Nullable Closeable descriptor;
  private long transferred;

  /** Takes the open file over, and sends {@code count} bytes of it from {@code position}. */
  public DefaultFileRegion(FileChannel file, long position, long count) {
    this(null, requireNonNull(file, "file"), position, count);
  }

  /** The file is opened only when its turn comes. */
  public DefaultFileRegion(File file, long position, long count) {
    this(file.toPath(), null, position, count);
  }

  private DefaultFileRegion(
      @Nullable Path path, @Nullable FileChannel channel, long position, long count) {
    this.path = path;
    this.channel = channel;
    this.start = Checks.notNegative(position, "position");
    this.count = Checks.notNegative(count, "count");
  }

  public synchronized boolean isOpen() {
    return channel != null || descriptor != null;
  }

  /** Opens the file now, if it is not open, instead of when it is first sent. */
  public synchronized void open() throws IOException {
    if (channel == null && refCnt() > 0) channel = FileChannel.open(requireNonNull(path));
  }

  @Override
  public synchronized long transferTo(WritableByteChannel target, long position)
      throws IOException {
    if (position < 0 || position > count)
      throw new IllegalArgumentException(
          "position: " + position + " (expected: 0 to " + count + ')');
    if (refCnt() == 0) throw new IllegalReferenceCountException(0);
    long from = start + position;
    long length = Math.min(count - position, MOST_AT_ONCE);
    long sent;
    if (target instanceof FileSink sink && channel == null) {
      if (descriptor == null) descriptor = sink.open(requireNonNull(path));
      sent = sink.send(descriptor, from, length);
    } else {
      open();
      // A mapping shows zeros past the end of the file, so the size is checked first.
      checkSize();
      FileChannel file = requireNonNull(channel);
      sent =
          target instanceof FileSink sink
              ? sink.sendMapped(file, from, length)
              : file.transferTo(from, length, target);
    }
    if (sent < 0) throw tooShort(from);
    transferred += sent;
    return sent;
  }

  private void checkSize() throws IOException {
    long size = requireNonNull(channel).size();
    if (size - start < count) throw tooShort(size);
  }

  private IOException tooShort(long size) {
    return new EOFException(
        (path != null ? path : "The file")
            + " has at most "
            + size
            + " bytes, but the region to send ends at "
            + (start + count)
            + ". It may have shrunk.");
  }

  @Override
  protected synchronized void deallocate() {
    try (Closeable _ = channel;
        Closeable _ = descriptor) {
      channel = null;
      descriptor = null;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public long position() {
    return start;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public synchronized long transferred() {
    return transferred;
  }

  @Override
  public FileRegion retain() {
    super.retain();
    return this;
  }

  @Override
  public FileRegion retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public FileRegion touch() {
    return this;
  }

  @Override
  public FileRegion touch(@Nullable Object hint) {
    return this;
  }
}

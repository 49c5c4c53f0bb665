package io.eddy.channel;

import io.eddy.util.ReferenceCounted;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file, to write to a stream that has no handler which needs to see the bytes. One
 * thread at a time may use it, and its last user releases it.
 */
public interface FileRegion extends ReferenceCounted {
  /** Where in the file the region starts. */
  long position();

  /** The length of the region in bytes. */
  long count();

  /** How many bytes have been sent so far. */
  long transferred();

  /** An older spelling of {@link #transferred}. */
  default long transfered() {
    return transferred();
  }

  /**
   * Sends what the target takes, from {@code position} within the region, and returns the count.
   */
  long transferTo(WritableByteChannel target, long position) throws IOException;

  @Override
  FileRegion retain();

  @Override
  FileRegion retain(int increment);

  @Override
  FileRegion touch();

  @Override
  FileRegion touch(@Nullable Object hint);
}

package io.eddy.buffer;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Moves bytes between buffers and the JDK's streams and channels. */
final class ByteStreams {
  private static final int STEP = 64 << 10;

  private ByteStreams() {}

  static void write(ByteBuf buffer, int index, int length, OutputStream out) throws IOException {
    buffer.toGet(index, length);
    byte[] step = new byte[Math.min(length, STEP)];
    for (int done = 0, size; done < length; done += size) {
      size = Math.min(step.length, length - done);
      buffer.getBytes(index + done, step, 0, size);
      out.write(step, 0, size);
    }
  }

  /** One read of the stream: returns how many bytes came, or -1 at its end. */
  static int read(ByteBuf buffer, int index, int length, InputStream in) throws IOException {
    buffer.toSet(index, length);
    // Sized by what may come, or filling a large buffer from a slow stream would be quadratic.
    byte[] bytes = new byte[length <= STEP ? length : Math.clamp(in.available(), STEP, length)];
    int count = in.read(bytes);
    if (count > 0) buffer.setBytes(index, bytes, 0, count);
    return count;
  }

  /** A file operation at a position. */
  @FunctionalInterface
  interface FileAccess {
    int apply(ByteBuffer view, long position) throws IOException;
  }

  /** Goes on while each view is used up. Returns the byte count, or -1 if the file had ended. */
  static int transfer(ByteBuffer[] views, long position, FileAccess access) throws IOException {
    int done = 0;
    for (ByteBuffer view : views) {
      int count = access.apply(view, position + done);
      if (count < 0) return done == 0 ? -1 : done;
      done += count;
      if (view.hasRemaining()) break;
    }
    return done;
  }
}

package io.eddy.buffer;

import io.eddy.util.internal.Checks;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the bytes that were readable when it was made, moving the buffer's reader index. One thread
 * at a time may use it. The buffer stays the caller's, unless {@code releaseOnClose} is set.
 */
public class ByteBufInputStream extends InputStream implements DataInput {
  private final ByteBuf buffer;
  private final DataInput data;
  private final int start;
  private final int end;
  private boolean releaseOnClose;

  /**
   * Reads the buffer's readable bytes, or the first {@code length} of them, and marks its reader
   * index.
   */
  public ByteBufInputStream(ByteBuf buffer) {
    this(buffer, false);
  }

  /**
   * Reads the buffer's readable bytes, or the first {@code length} of them, and marks its reader
   * index.
   */
  public ByteBufInputStream(ByteBuf buffer, int length) {
    this(buffer, length, false);
  }

  /**
   * Reads the buffer's readable bytes, or the first {@code length} of them, and marks its reader
   * index.
   */
  public ByteBufInputStream(ByteBuf buffer, boolean releaseOnClose) {
    this(buffer, buffer.readableBytes(), releaseOnClose);
  }

  /**
   * Reads the buffer's readable bytes, or the first {@code length} of them, and marks its reader
   * index.
   */
  @SuppressWarnings("this-escape")
  public ByteBufInputStream(ByteBuf buffer, int length, boolean releaseOnClose) {
    if (length < 0 || length > buffer.readableBytes()) {
      if (releaseOnClose) buffer.release();
      Checks.notNegative(length, "length");
      throw new IndexOutOfBoundsException(
          "length " + length + " exceeds what is readable in " + buffer);
    }
    this.buffer = buffer.markReaderIndex();
    this.releaseOnClose = releaseOnClose;
    start = buffer.readerIndex();
    end = start + length;
    data = new DataInputStream(new Source());
  }

  /** Bypasses the public methods, so that a subclass that counts bytes sees each one once. */
  private final class Source extends InputStream {
    @Override
    public int read() throws IOException {
      return nextByte();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return nextBytes(target, offset, length);
    }
  }

  /** How many bytes have been read so far. */
  public int readBytes() {
    return buffer.readerIndex() - start;
  }

  @Override
  public int available() throws IOException {
    return end - buffer.readerIndex();
  }

  @Override
  public int read() throws IOException {
    return nextByte();
  }

  private int nextByte() throws IOException {
    return available() == 0 ? -1 : buffer.readUnsignedByte();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return nextBytes(target, offset, length);
  }

  private int nextBytes(byte[] target, int offset, int length) throws IOException {
    int count = Math.min(length, available());
    buffer.readBytes(target, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public long skip(long count) throws IOException {
    return skipBytes(Math.clamp(count, 0, Integer.MAX_VALUE));
  }

  @Override
  public boolean markSupported() {
    return true;
  }

  @Override
  public void mark(int readLimit) {
    buffer.markReaderIndex();
  }

  @Override
  public void reset() throws IOException {
    buffer.resetReaderIndex();
  }

  @Override
  public void close() throws IOException {
    if (releaseOnClose) buffer.release();
    releaseOnClose = false;
  }

  @Override
  public @Nullable String readLine() throws IOException {
    if (available() == 0) return null;
    var line = new StringBuilder();
    int next;
    while ((next = nextByte()) >= 0 && next != '\n' && next != '\r') line.append((char) next);
    if (next == '\r' && available() > 0 && buffer.getByte(buffer.readerIndex()) == '\n')
      buffer.skipBytes(1);
    return line.toString();
  }

  @Override
  public int skipBytes(int count) throws IOException {
    int skipped = Math.clamp(count, 0, available());
    buffer.skipBytes(skipped);
    return skipped;
  }

  @Override
  public void readFully(byte[] target) throws IOException {
    readFully(target, 0, target.length);
  }

  @Override
  public void readFully(byte[] target, int offset, int length) throws IOException {
    data.readFully(target, offset, length);
  }

  @Override
  public boolean readBoolean() throws IOException {
    return data.readBoolean();
  }

  @Override
  public byte readByte() throws IOException {
    return data.readByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return Byte.toUnsignedInt(readByte());
  }

  @Override
  public short readShort() throws IOException {
    return data.readShort();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return Short.toUnsignedInt(readShort());
  }

  @Override
  public char readChar() throws IOException {
    return (char) readShort();
  }

  @Override
  public int readInt() throws IOException {
    return data.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return data.readLong();
  }

  @Override
  public float readFloat() throws IOException {
    return Float.intBitsToFloat(readInt());
  }

  @Override
  public double readDouble() throws IOException {
    return Double.longBitsToDouble(readLong());
  }

  @Override
  public String readUTF() throws IOException {
    return DataInputStream.readUTF(this);
  }
}

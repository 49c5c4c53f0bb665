package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.util.AsciiString;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a head, and a small body with it, in an array that its thread uses again. */
final class HeadWriter implements AutoCloseable {
  private static final int FIRST_BYTES = 1 << 10;
  private static final int MAX_KEPT_BYTES = 16 << 10;
  private static final ThreadLocal<HeadWriter> SHARED = ThreadLocal.withInitial(HeadWriter::new);

  private byte[] bytes = new byte[FIRST_BYTES];
  private int length;
  private boolean inUse;
  private @Nullable ByteBuf lent;

  private HeadWriter() {}

  static HeadWriter open() {
    HeadWriter writer = SHARED.get();
    // Writing one message can call a handler that writes another.
    if (writer.inUse) writer = new HeadWriter();
    writer.inUse = true;
    return writer;
  }

  @Override
  public void close() {
    if (bytes.length > MAX_KEPT_BYTES) bytes = new byte[FIRST_BYTES];
    if (lent != null && lent.capacity() > MAX_KEPT_BYTES) lent = null;
    length = 0;
    inUse = false;
  }

  /** An empty buffer for a subclass's hook to write to. It is valid until the next call. */
  ByteBuf lend() {
    // A hook that has released or retained the last one keeps it.
    if (lent == null || lent.refCnt() != 1) lent = Unpooled.buffer(FIRST_BYTES);
    // The last hook served another channel, and may have moved its indexes back or marked them.
    return lent.setZero(0, lent.capacity()).clear().markReaderIndex().markWriterIndex();
  }

  boolean isEmpty() {
    return length == 0;
  }

  private int claim(int count) {
    int at = length;
    length = Math.addExact(at, count);
    if (length > bytes.length) bytes = Arrays.copyOf(bytes, Math.max(length, 2 * bytes.length));
    return at;
  }

  /** Every character must fit a byte. */
  @SuppressWarnings("deprecation") // The one JDK call that copies such a string into an array.
  HeadWriter text(Object text) {
    if (text instanceof AsciiString ascii)
      return copy(ascii.array(), ascii.arrayOffset(), ascii.length());
    String string = text.toString();
    int at = claim(string.length());
    string.getBytes(0, string.length(), bytes, at);
    return this;
  }

  private HeadWriter digits(int number) {
    int count = 1;
    for (int rest = number; rest >= 10; rest /= 10) count++;
    int first = claim(count);
    for (int at = length - 1, rest = number; at >= first; at--, rest /= 10)
      bytes[at] = (byte) ('0' + rest % 10);
    return this;
  }

  HeadWriter space() {
    int at = claim(1);
    bytes[at] = ' ';
    return this;
  }

  HeadWriter endLine() {
    return pair('\r', '\n');
  }

  private HeadWriter pair(char first, char second) {
    int at = claim(2);
    bytes[at] = (byte) first;
    bytes[at + 1] = (byte) second;
    return this;
  }

  void field(Object name, Object value) {
    text(name).pair(':', ' ');
    if (value instanceof Integer number && number >= 0) digits(number).endLine();
    else text(value).endLine();
  }

  HeadWriter copy(byte[] source, int from, int count) {
    int at = claim(count);
    System.arraycopy(source, from, bytes, at, count);
    return this;
  }

  void copy(ByteBuf content) {
    int at = claim(content.readableBytes());
    content.getBytes(content.readerIndex(), bytes, at, content.readableBytes());
  }

  void copyTo(ByteBuf target) {
    target.writeBytes(bytes, 0, length);
  }

  /** Moves what has been built to a buffer of its own. */
  ByteBuf take() {
    ByteBuf taken = Unpooled.wrappedBuffer(Arrays.copyOf(bytes, length));
    length = 0;
    return taken;
  }

  /** Writes what has been built as a whole message. */
  void writeTo(ChannelHandlerContext ctx, ChannelPromise promise) {
    if (!Flow.of(ctx.channel()).writeLeading(ctx, bytes, length, Unpooled.EMPTY_BUFFER, promise))
      ctx.write(take(), promise);
  }
}

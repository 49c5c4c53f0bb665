package io.eddy.openssl.internal;

import io.eddy.buffer.AbstractByteBufAllocator;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.ssl.internal.Records;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/**
 * {@code wrap} and {@code unwrap}, for a program that drives the {@code SSLEngine} itself. Slow
 * steps run in place, so there is never a task. Any thread may call it.
 */
final class Wrapping {
  /** The program may drop the engine with output still here, so none is from the pool. */
  private static final ByteBufAllocator HEAP =
      new AbstractByteBufAllocator() {
        @Override
        protected ByteBuf newDirectBuffer(int capacity, int maxCapacity) {
          return Unpooled.buffer(capacity, maxCapacity);
        }
      };

  /** The least that a cipher suite adds to a record's plain text. */
  private static final int MIN_TAG = 8;

  private final LibsslEngine engine;
  private final Connection connection;
  private final RecordEngine records;

  // This object guards both, though the first is read without it.
  private volatile ByteBuf unsent = Unpooled.EMPTY_BUFFER;
  private boolean finishOwed;

  Wrapping(LibsslEngine engine) {
    this.engine = engine;
    connection = engine.connection;
    records = new RecordEngine(engine, HEAP, false);
  }

  boolean hasUnsent() {
    return unsent.isReadable();
  }

  synchronized void begin() throws SSLException {
    finishOwed = true;
    try {
      records.begin();
    } finally {
      collect();
    }
  }

  private void collect() {
    if (records.output().isEmpty()) return;
    ByteBuf more = records.output().take();
    unsent = hasUnsent() ? Unpooled.copiedBuffer(unsent, more) : more;
  }

  synchronized SSLEngineResult wrap(ByteBuffer[] sources, int offset, int length, ByteBuffer target)
      throws SSLException {
    List<ByteBuffer> plain = range(sources, offset, length);
    checkWritable(List.of(target));
    if (!connection.hasBegun() && !engine.closeWanted && !connection.isOutputDone()) begin();
    finishOwed |= engine.renewalWanted;
    int consumed = 0;
    try {
      records.advance();
      collect();
      if (!hasUnsent() && takesData()) {
        consumed = (int) Math.min(remaining(plain), engine.settings.maxFragment());
        if (consumed > 0 && target.remaining() < consumed + EngineSettings.RECORD_OVERHEAD)
          return result(Status.BUFFER_OVERFLOW, 0, 0);
        records.encrypt(take(plain, consumed), consumed);
      }
    } finally {
      collect();
    }
    int produced = Math.min(unsent.readableBytes(), target.remaining());
    if (consumed == 0 && produced < Math.min(unsent.readableBytes(), Records.MAX_LENGTH))
      return result(Status.BUFFER_OVERFLOW, 0, 0);
    unsent.readBytes(target.slice(target.position(), produced));
    target.position(target.position() + produced);
    if (!hasUnsent()) unsent = Unpooled.EMPTY_BUFFER;
    return result(connection.isOutputDone() ? Status.CLOSED : Status.OK, consumed, produced);
  }

  private boolean takesData() {
    return records.isEstablished() && !records.isRenegotiating() && !connection.isOutputDone();
  }

  private static List<ByteBuf> take(List<ByteBuffer> sources, int count) {
    List<ByteBuf> parts = new ArrayList<>();
    int left = count;
    for (ByteBuffer source : sources) {
      int part = Math.min(left, source.remaining());
      parts.add(Unpooled.wrappedBuffer(source.slice(source.position(), part)));
      source.position(source.position() + part);
      left -= part;
    }
    return parts;
  }

  synchronized SSLEngineResult unwrap(
      ByteBuffer source, ByteBuffer[] targets, int offset, int length) throws SSLException {
    List<ByteBuffer> plain = range(targets, offset, length);
    checkWritable(plain);
    if (connection.isInputDone()) return result(Status.CLOSED, 0, 0);
    if (!connection.hasBegun()) begin();
    if (hasUnsent() && !records.isEstablished()) return result(Status.OK, 0, 0);
    ByteBuf in = Unpooled.wrappedBuffer(source.slice());
    int size = lengthOfRecord(in);
    if (in.readableBytes() < size) return result(Status.BUFFER_UNDERFLOW, 0, 0);
    boolean isData = records.isEstablished() && in.getByte(0) == Records.APPLICATION_DATA;
    int most = Math.min(size - Records.HEADER - MIN_TAG, Records.MAX_PLAINTEXT);
    if (isData && remaining(plain) < most) return result(Status.BUFFER_OVERFLOW, 0, 0);
    source.position(source.position() + size);
    int produced;
    try {
      ByteBuf text = records.decrypt(in, size);
      produced = text == null ? 0 : scatter(text, plain);
      finishOwed |= connection.current() != null;
    } finally {
      collect();
    }
    return result(connection.isInputDone() ? Status.CLOSED : Status.OK, size, produced);
  }

  private int lengthOfRecord(ByteBuf in) throws SSLException {
    try {
      return Records.lengthAt(in, 0);
    } catch (SSLException unfit) {
      connection.release();
      throw unfit;
    }
  }

  private static int scatter(ByteBuf text, List<ByteBuffer> targets) {
    int produced = text.readableBytes();
    for (ByteBuffer target : targets) {
      int part = Math.min(text.readableBytes(), target.remaining());
      text.readBytes(target.slice(target.position(), part));
      target.position(target.position() + part);
    }
    text.release();
    return produced;
  }

  private SSLEngineResult result(Status status, int consumed, int produced) {
    HandshakeStatus next = engine.getHandshakeStatus();
    if (finishOwed && status == Status.OK && next == HandshakeStatus.NOT_HANDSHAKING) {
      finishOwed = false;
      next = HandshakeStatus.FINISHED;
    }
    return new SSLEngineResult(status, next, consumed, produced);
  }

  private static List<ByteBuffer> range(ByteBuffer[] buffers, int offset, int length) {
    if (buffers == null) throw new IllegalArgumentException("The array of buffers is null");
    Objects.checkFromIndexSize(offset, length, buffers.length);
    List<ByteBuffer> range = Arrays.asList(buffers).subList(offset, offset + length);
    if (range.contains(null)) throw new IllegalArgumentException("A buffer is null");
    return range;
  }

  private static void checkWritable(List<ByteBuffer> targets) {
    if (targets.stream().anyMatch(ByteBuffer::isReadOnly)) throw new ReadOnlyBufferException();
  }

  private static long remaining(List<ByteBuffer> buffers) {
    return buffers.stream().mapToLong(ByteBuffer::remaining).sum();
  }
}

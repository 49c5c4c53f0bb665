package io.eddy.openssl.internal;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.ssl.internal.Ciphertext;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.handler.ssl.internal.TlsEngine;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Moves records between Eddy's buffers and a {@link Connection}. OpenSSL reads and writes the
 * pool's blocks where they are; any other buffer is copied through native memory that lasts for one
 * call.
 */
final class RecordEngine implements TlsEngine, NativeSsl.Output {
  private final LibsslEngine engine;
  private final Connection connection;
  private final ByteBufAllocator alloc;
  private final boolean delegating;
  private final Ciphertext output;

  /** How much plain text of the current write follows the record that is being encrypted. */
  private long toCome;

  /** The slow step that waits, runs or has just run. */
  private @Nullable Step step;

  /** OpenSSL's work on one record of the handshake, with the key and trust managers' calls. */
  private final class Step {
    final ByteBuf record;
    final ByteBuf reply = Unpooled.buffer(0);
    boolean done;
    @Nullable SSLException failure;

    Step(byte[] record) {
      this.record = Unpooled.wrappedBuffer(record);
    }

    void run() {
      try {
        connection.begin(reply::writeBytes);
        read(record, record.readableBytes(), 0, 0, reply::writeBytes);
      } catch (SSLException failed) {
        failure = failed;
      }
      done = true;
    }
  }

  RecordEngine(LibsslEngine engine, ByteBufAllocator alloc, boolean delegating) {
    this.engine = engine;
    this.alloc = alloc;
    this.delegating = delegating;
    connection = engine.connection;
    output = new Ciphertext(alloc);
  }

  @Override
  public Ciphertext output() {
    return output;
  }

  @Override
  public void accept(ByteBuffer records) {
    output.add(records, toCome);
  }

  /** A server that delegates begins in its first step, since that asks the trust manager. */
  @Override
  public void begin() throws SSLException {
    if (!connection.hasBegun() && (!delegating || engine.settings.client)) connection.begin(this);
  }

  @Override
  public boolean isEstablished() {
    return connection.finished() != null;
  }

  @Override
  public boolean isRenegotiating() {
    Handshake last = connection.finished();
    if (last == null || connection.isOutputDone()) return false;
    return connection.current() != null
        || connection.isMidMessage()
        || (engine.renewalWanted && !last.session.isTls13());
  }

  @Override
  public boolean advance() throws SSLException {
    Step last = step;
    if (last != null) {
      if (!last.done) return false;
      step = null;
      output.add(last.reply.nioBuffer(), 0);
      if (last.failure != null) throw last.failure;
    }
    obeyEngine();
    return true;
  }

  /** Does what the program has asked of the {@code SSLEngine}, perhaps from another thread. */
  private void obeyEngine() throws SSLException {
    if (engine.renewalWanted) {
      engine.renewalWanted = false;
      connection.renewKeys(this);
    }
    if (engine.closeWanted && !connection.isOutputDone()) closeOutput();
  }

  @Override
  public void runTasks() {
    Step waiting = step;
    if (waiting != null && !waiting.done) waiting.run();
  }

  @Override
  public @Nullable ByteBuf decrypt(ByteBuf in, int length) throws SSLException {
    if (isEstablished()) return decryptData(in, length);
    if (delegating) {
      step = new Step(ByteBufUtil.getBytes(in, in.readerIndex(), length));
      in.skipBytes(length);
    } else {
      read(in, length, 0, 0, this);
    }
    return null;
  }

  private @Nullable ByteBuf decryptData(ByteBuf in, int length) throws SSLException {
    int room = Math.clamp(length - Records.HEADER, 1, Records.MAX_PLAINTEXT);
    boolean pooled = alloc == ByteBufAllocator.DEFAULT;
    ByteBuf plain = pooled ? BufferInternals.unwiped(room) : alloc.buffer(room);
    long copy = 0;
    int produced = 0;
    try {
      long place = BufferInternals.address(plain, 0, room);
      if (place == 0) place = copy = CMemory.allocate(room);
      produced = read(in, length, place, room, this);
      if (copy != 0) plain.setBytes(0, CMemory.view(copy, produced));
    } finally {
      CMemory.free(copy);
      if (produced == 0) plain.release();
    }
    if (produced > 0) return (pooled ? plain.capacity(produced) : plain).writerIndex(produced);
    // In TLS 1.2 the peer's close_notify must be answered at once.
    Handshake last = connection.finished();
    if (connection.isInputDone() && last != null && !last.session.isTls13()) closeOutput();
    return null;
  }

  private int read(ByteBuf in, int length, long plain, int room, NativeSsl.Output out)
      throws SSLException {
    int index = in.readerIndex();
    boolean isData = in.getByte(index) == Records.APPLICATION_DATA;
    // A callback of the handshake could release the input, while OpenSSL still points at it.
    long record = isData && plain != 0 ? BufferInternals.address(in, index, length) : 0;
    long copy = 0;
    try {
      if (record == 0) {
        record = copy = CMemory.allocate(length);
        in.getBytes(index, CMemory.view(copy, length));
      }
      in.skipBytes(length);
      return connection.read(record, length, isData, plain, room, out);
    } finally {
      CMemory.free(copy);
      Reference.reachabilityFence(in);
    }
  }

  @Override
  public void encrypt(List<ByteBuf> messages, long total) throws SSLException {
    obeyEngine();
    long gathering = 0; // Where the parts of a record meet.
    int gathered = 0;
    toCome = total;
    try {
      for (int i = 0; i < messages.size(); i++) {
        ByteBuf message = messages.get(i);
        for (int index = message.readerIndex(), end = message.writerIndex(); index < end; ) {
          int size = (int) Math.min(toCome, Records.MAX_PLAINTEXT);
          int part = Math.min(size - gathered, end - index);
          if (part == 0) throw new SSLException("A buffer was changed after it had been written");
          long place = part == size ? BufferInternals.address(message, index, part) : 0;
          if (place == 0) {
            if (gathering == 0) gathering = CMemory.allocate(size);
            place = gathering;
            message.getBytes(index, CMemory.view(gathering + gathered, part));
          }
          index += part;
          gathered += part;
          if (gathered < size) continue;
          gathered = 0;
          toCome -= size;
          connection.write(place, size, this);
        }
      }
      if (gathered > 0) connection.write(gathering, gathered, this);
    } finally {
      toCome = 0;
      CMemory.free(gathering);
      Reference.reachabilityFence(messages);
    }
  }

  @Override
  public void closeOutput() {
    connection.closeOutput(this);
  }
}

package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.ssl.internal.Ciphertext;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.handler.ssl.internal.TlsEngine;
import java.nio.ByteBuffer;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A {@link TlsEngine} over the public methods of any {@link SSLEngine}, such as the JDK's. */
@SuppressWarnings("ByteBufferBackingArray") // The scratch buffers are our own, with no offset.
final class StandardEngine implements TlsEngine {
  /** The JDK's ciphers work in place and are fastest on arrays, so every record passes by here. */
  private record Scratch(ByteBuffer source, ByteBuffer target) {}

  private static final ThreadLocal<Scratch> SCRATCH =
      ThreadLocal.withInitial(() ->
          new Scratch(
              ByteBuffer.allocate(Records.MAX_LENGTH),
              ByteBuffer.allocate(2 * Records.MAX_LENGTH)));

  private final SSLEngine engine;
  private final ByteBufAllocator alloc;
  private final Ciphertext output;
  private final boolean delegating;
  private boolean begun;
  private boolean established;

  StandardEngine(SSLEngine engine, ByteBufAllocator alloc, boolean delegating) {
    this.engine = engine;
    this.alloc = alloc;
    this.delegating = delegating;
    output = new Ciphertext(alloc);
  }

  @Override
  public void begin() throws SSLException {
    if (!begun) engine.beginHandshake();
    begun = true;
  }

  @Override
  public boolean isEstablished() {
    return established;
  }

  /** The JDK goes on encrypting during a renegotiation. */
  @Override
  public boolean isRenegotiating() {
    return false;
  }

  @Override
  public Ciphertext output() {
    return output;
  }

  @Override
  public boolean advance() throws SSLException {
    while (true) {
      HandshakeStatus status = engine.getHandshakeStatus();
      if (status == HandshakeStatus.NEED_TASK) {
        if (delegating && !established) return false;
        runTasks();
      } else if (status != HandshakeStatus.NEED_WRAP) {
        if (status == HandshakeStatus.NOT_HANDSHAKING && !established)
          established = !engine.isInboundDone() && !engine.isOutboundDone();
        return true;
      } else if (!wrap(SCRATCH.get().source.limit(0), 0)
          && engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP) {
        return true; // The output is closed, so the engine can never say what it wants to.
      }
    }
  }

  @Override
  public void runTasks() {
    for (Runnable task; (task = engine.getDelegatedTask()) != null; ) task.run();
  }

  @Override
  public @Nullable ByteBuf decrypt(ByteBuf in, int length) throws SSLException {
    Scratch scratch = SCRATCH.get();
    in.readBytes(scratch.source.array(), 0, length);
    SSLEngineResult result =
        engine.unwrap(scratch.source.clear().limit(length), scratch.target.clear());
    if (result.getStatus() != Status.CLOSED && result.bytesConsumed() != length)
      throw new SSLException("The engine did not take a record of " + length + " bytes: " + result);
    int produced = result.bytesProduced();
    return produced == 0
        ? null
        : alloc.buffer(produced).writeBytes(scratch.target.array(), 0, produced);
  }

  @Override
  public void encrypt(List<ByteBuf> messages, long total) throws SSLException {
    ByteBuffer plain = SCRATCH.get().source.clear().limit(Records.MAX_PLAINTEXT);
    long uncopied = total;
    for (ByteBuf message : messages) {
      for (int index = message.readerIndex(); index < message.writerIndex(); ) {
        if (!plain.hasRemaining()) encryptRecord(plain, uncopied);
        int step = Math.min(plain.remaining(), message.writerIndex() - index);
        message.getBytes(index, plain.array(), plain.position(), step);
        plain.position(plain.position() + step);
        index += step;
        uncopied -= step;
      }
    }
    while (plain.position() > 0) encryptRecord(plain, 0);
  }

  /** What the engine leaves starts the next record. */
  private void encryptRecord(ByteBuffer plain, long uncopied) throws SSLException {
    if (!wrap(plain.flip(), uncopied)) {
      if (engine.getHandshakeStatus() != HandshakeStatus.NEED_TASK)
        throw new SslClosedEngineException("The SSLEngine is closed, and takes no more data");
      runTasks();
    }
    plain.compact().limit(Records.MAX_PLAINTEXT);
  }

  /** Returns whether the engine did anything. */
  private boolean wrap(ByteBuffer plain, long uncopied) throws SSLException {
    ByteBuffer target = SCRATCH.get().target.clear();
    SSLEngineResult result = engine.wrap(plain, target);
    if (result.getStatus() == Status.BUFFER_OVERFLOW)
      throw new SSLException("The engine wants more room than any TLS record needs: " + result);
    output.add(target.flip(), uncopied + plain.remaining());
    return result.bytesProduced() > 0 || result.bytesConsumed() > 0;
  }

  @Override
  public void closeOutput() {
    engine.closeOutbound();
    try {
      boolean more = true;
      while (more && !engine.isOutboundDone()) more = wrap(SCRATCH.get().source.limit(0), 0);
    } catch (SSLException _) {
      // The engine has failed for good. The peer will see the connection end instead.
    }
  }
}

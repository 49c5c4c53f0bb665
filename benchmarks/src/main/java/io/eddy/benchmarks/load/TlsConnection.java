package io.eddy.benchmarks.load;

import static java.util.Objects.requireNonNull;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.FINISHED;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;

import io.netty.util.ReferenceCountUtil;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A connection with TLS. Its first batch starts the handshake, and a later one may be asked only
 * once the last has been answered.
 */
final class TlsConnection extends Connection {
  /** Room for 64 KiB of text in records, so that one system call moves it. */
  private static final int BUFFER_BYTES = 96 << 10;

  // Both hold records, up to their position.
  private final ByteBuffer unsent;
  private final ByteBuffer received;

  private ByteBuffer request = ByteBuffer.allocate(0);
  private @Nullable SSLEngine engine;
  private boolean established;

  TlsConnection(int index, Script script, Kernel kernel) {
    super(index, script, kernel);
    unsent = kernel.allocate(BUFFER_BYTES).asByteBuffer();
    received = kernel.allocate(BUFFER_BYTES).asByteBuffer();
  }

  @Override
  void connect() throws IOException {
    super.connect();
    engine = TlsClient.newEngine();
    engine.beginHandshake();
    established = false;
    received.clear();
  }

  @Override
  void ask() throws IOException {
    request = script.nextBatch().asByteBuffer();
    send();
  }

  @Override
  void send() throws IOException {
    while (true) {
      encrypt();
      if (unsent.position() == 0) break;
      int sent = write(MemorySegment.ofBuffer(unsent.flip()));
      unsent.position(sent).compact();
      if (unsent.position() > 0) break;
    }
    awaitRoom(unsent.position() > 0);
  }

  private void encrypt() throws IOException {
    SSLEngine tls = requireNonNull(engine);
    while (established ? request.hasRemaining() : tls.getHandshakeStatus() == NEED_WRAP) {
      if (!progressed(tls.wrap(request, unsent))) return;
    }
  }

  @Override
  int receive(MemorySegment scratch) throws IOException {
    int count = read(MemorySegment.ofBuffer(received));
    received.limit(received.position() + count).rewind();
    ByteBuffer text = scratch.asByteBuffer();
    SSLEngine tls = requireNonNull(engine);
    while (received.hasRemaining() && progressed(tls.unwrap(received, text))) encrypt();
    received.compact();
    send();
    return script.check(scratch.asSlice(0, text.position()));
  }

  private boolean progressed(SSLEngineResult result) throws EOFException, SSLException {
    if (result.getStatus() == SSLEngineResult.Status.CLOSED) {
      throw new EOFException("The server closed TLS on connection " + index);
    }
    if (result.getHandshakeStatus() == FINISHED) {
      TlsClient.check(requireNonNull(engine).getSession());
      established = true;
      return true;
    }
    return result.bytesConsumed() + result.bytesProduced() > 0;
  }

  @Override
  void close() throws IOException {
    if (engine != null) ReferenceCountUtil.release(engine);
    engine = null;
    super.close();
  }
}

package io.eddy.handler.ssl.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * One connection's TLS: records in and plain text out, and the reverse. It knows no channel and
 * calls no handler. Whatever it has for the peer gathers in {@link #output}. One thread at a time
 * uses it.
 */
public interface TlsEngine {
  /** An {@code SSLEngine} that has a quicker way in than {@code wrap} and {@code unwrap}. */
  interface Source {
    /** With {@code delegating}, the first handshake's slow steps wait for {@link #runTasks}. */
    TlsEngine tlsEngine(ByteBufAllocator alloc, boolean delegating);
  }

  /** Starts the first handshake, if that is still to do. From here on, settings have no effect. */
  void begin() throws SSLException;

  /**
   * Does all that the protocol asks for without more input. Returns false if it has stopped at a
   * slow step: call {@link #runTasks}, and then this again.
   */
  boolean advance() throws SSLException;

  /**
   * Any thread may call this, and meanwhile only {@link #output} may be used. A task's failure is
   * reported by the next {@link #advance}.
   */
  void runTasks();

  /** Whether the first handshake has succeeded. */
  boolean isEstablished();

  /**
   * Whether an established engine cannot encrypt until a later handshake, or a message of one, is
   * over.
   */
  boolean isRenegotiating();

  /** Consumes one whole record, and returns its plain text if it has any. */
  @Nullable ByteBuf decrypt(ByteBuf in, int length) throws SSLException;

  /** Encrypts the messages as one stream, so that small ones share records. It only reads them. */
  void encrypt(List<ByteBuf> messages, long total) throws SSLException;

  /** Adds {@code close_notify} to the output or, after a failure, the alert that reports it. */
  void closeOutput();

  Ciphertext output();
}

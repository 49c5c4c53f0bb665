package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.util.Objects.requireNonNull;

import io.eddy.handler.ssl.SslClosedEngineException;
import io.eddy.openssl.internal.NativeSsl.Output;
import java.lang.ref.Reference;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * The state of one TLS connection, and every call that it makes to OpenSSL. Those calls take a
 * lock, and go by address. The state can be read, and the connection released, without waiting for
 * one.
 */
final class Connection {
  private final LibsslEngine engine;
  private final ReentrantLock lock = new ReentrantLock();

  // The lock guards these.
  private @Nullable NativeSsl ssl;
  private boolean contextReleased;

  /** The newest, whether or not it is over. Null until the connection begins. */
  private volatile @Nullable Handshake handshake;

  /** The newest that has succeeded. */
  private volatile @Nullable Handshake finished;

  private volatile @Nullable SSLException failure;

  /**
   * OpenSSL has part of a message that follows the handshake, and encrypts nothing until the rest.
   */
  private volatile boolean midMessage;

  private volatile boolean inputDone;
  private volatile boolean outputDone;

  Connection(LibsslEngine engine) {
    this.engine = engine;
  }

  boolean hasBegun() {
    return handshake != null;
  }

  @Nullable Handshake current() {
    Handshake newest = handshake;
    return newest == finished || (inputDone && outputDone) ? null : newest;
  }

  @Nullable Handshake finished() {
    return finished;
  }

  boolean isMidMessage() {
    return midMessage;
  }

  boolean isInputDone() {
    return inputDone;
  }

  boolean isOutputDone() {
    return outputDone;
  }

  /** Takes the native memory and fixes the settings. A client then says hello. */
  void begin(Output out) throws SSLException {
    lock.lock();
    try {
      if (hasBegun()) return;
      checkOpen();
      Errors.clear();
      ssl = new NativeSsl(engine.context.pointer);
      boolean client = engine.settings.client;
      Handshake first =
          client
              ? new ClientHandshake(engine, ssl.pointer, null)
              : new ServerHandshake(engine, ssl.pointer);
      handshake = first;
      first.setUp();
      if (client) shakeHands(0, 0, out);
    } catch (Throwable cause) {
      throw fail(cause);
    } finally {
      leave();
    }
  }

  /** Gives OpenSSL one whole record, and returns how much plain text that had. */
  int read(long record, int length, boolean isData, long plain, int room, Output out)
      throws SSLException {
    lock.lock();
    try {
      NativeSsl open = open();
      if (finished == null) {
        shakeHands(record, length, out);
        return 0;
      }
      // After the first handshake, callbacks can only follow from a renegotiation's records.
      Handshake answering = isData ? null : renegotiation();
      int result = open.run(SSL_read, plain, room, record, length, answering, out);
      if (result <= 0) readNoData(result, answering);
      return Math.max(result, 0);
    } catch (Throwable cause) {
      throw fail(cause);
    } finally {
      leave();
    }
  }

  private void shakeHands(long record, int length, Output out) throws SSLException {
    Handshake current = requireNonNull(handshake);
    int result = open().run(SSL_do_handshake, 0, 0, record, length, current, out);
    if (result == NativeSsl.PEER_CLOSED)
      throw new SSLHandshakeException("The peer sent close_notify during the TLS handshake");
    if (result == NativeSsl.FAILED || current.thrown != null) throw explain(current);
    if (result > 0) finish(current);
  }

  private void finish(Handshake current) throws SSLException {
    current.finish();
    Errors.clear();
    finished = current;
  }

  /** The one that goes on, or a new one in case this record starts it. Servers have none. */
  private @Nullable Handshake renegotiation() {
    if (handshake != finished) return handshake;
    return finished instanceof ClientHandshake last && !last.session.isTls13()
        ? new ClientHandshake(engine, last.ssl, last.session)
        : null;
  }

  private void readNoData(int result, @Nullable Handshake answering) throws SSLException {
    Handshake last = requireNonNull(finished);
    if (result == NativeSsl.FAILED) throw explain(answering);
    midMessage = SSL_in_init.call(last.ssl) == 1;
    if (result == NativeSsl.PEER_CLOSED) {
      inputDone = true;
    } else if (midMessage) {
      if (answering != null) handshake = answering;
    } else if (answering != null && answering == handshake) {
      finish(answering);
    } else if (last instanceof ClientHandshake client && last.session.isTls13()) {
      client.keepSession();
    }
  }

  /** Encrypts up to a record's worth. */
  void write(long plain, int length, Output out) throws SSLException {
    lock.lock();
    try {
      if (outputDone && failure == null)
        throw new SslClosedEngineException("The SSLEngine is closed, and takes no more data");
      try {
        if (open().run(SSL_write, plain, length, 0, 0, null, out) != length) throw explain(null);
      } catch (Throwable cause) {
        throw fail(cause);
      }
    } finally {
      leave();
    }
  }

  /**
   * Updates the keys in TLS 1.3. Before that version it renegotiates, which is for clients only.
   */
  void renewKeys(Output out) throws SSLException {
    lock.lock();
    try {
      Handshake last = finished;
      if (last == null || last != handshake || outputDone) return;
      NativeSsl open = open();
      if (last.session.isTls13()) {
        Errors.check(SSL_key_update.call(open.pointer, SSL_KEY_UPDATE_REQUESTED), "a key update");
        if (open.run(SSL_do_handshake, 0, 0, 0, 0, null, out) == NativeSsl.FAILED)
          throw explain(null);
      } else {
        Errors.check(SSL_renegotiate.call(open.pointer), "to renegotiate");
        handshake = requireNonNull(renegotiation());
        shakeHands(0, 0, out);
      }
    } catch (Throwable cause) {
      throw fail(cause);
    } finally {
      leave();
    }
  }

  /** Sends {@code close_notify}, which OpenSSL cannot do during a handshake. That just ends. */
  void closeOutput(Output out) {
    lock.lock();
    try {
      if (outputDone) return;
      outputDone = true;
      if (ssl == null || handshake != finished) inputDone = true;
      else if (ssl.run(SSL_shutdown, 0, 0, 0, 0, null, out) == NativeSsl.FAILED) Errors.clear();
    } catch (SSLException | RuntimeException | Error cause) {
      inputDone = true; // The peer will see the connection end instead.
    } finally {
      leave();
    }
  }

  /** The input has ended without {@code close_notify}. */
  void closeInput() {
    inputDone = true;
    if (finished == null || handshake != finished || midMessage) outputDone = true;
    freeIfOver();
  }

  private void checkOpen() throws SSLException {
    if (inputDone && outputDone)
      throw failure == null
          ? new SslClosedEngineException("The SSLEngine is closed")
          : new SSLException("The SSLEngine has failed: " + describe(failure), failure);
  }

  private NativeSsl open() throws SSLException {
    checkOpen();
    return requireNonNull(ssl);
  }

  private SSLException explain(@Nullable Handshake answering) {
    String reason = Errors.drain();
    Throwable thrown = answering == null ? null : answering.thrown;
    if (thrown instanceof SSLHandshakeException clear) return clear;
    if (thrown != null) return new SSLHandshakeException(describe(thrown), thrown);
    // In TLS 1.3 a client has finished before the server judges its certificate.
    boolean refused =
        reason.startsWith(Errors.ALERT) && reason.matches(".*(certificate|_ca|handshake).*");
    String message = reason.startsWith(Errors.ALERT) ? reason : "TLS has failed: " + reason;
    return handshake != finished || refused
        ? new SSLHandshakeException(message)
        : new SSLException(message);
  }

  private static String describe(Throwable thrown) {
    return thrown.getMessage() == null ? thrown.toString() : thrown.getMessage();
  }

  /** Ends both directions, since OpenSSL must not be called again after a fatal error. */
  private SSLException fail(Throwable cause) {
    SSLException reported =
        cause instanceof SSLException clear ? clear : new SSLException(describe(cause), cause);
    if (failure == null) failure = reported;
    inputDone = outputDone = true;
    return reported;
  }

  /** Any thread may call this, a callback too. It never waits. */
  void release() {
    inputDone = outputDone = true;
    freeIfOver();
  }

  private void leave() {
    try {
      lock.unlock();
      freeIfOver();
    } finally {
      Reference.reachabilityFence(this); // Or a cleaner could free what the call was using.
    }
  }

  /** If the lock is held, its holder does this on leaving. */
  private void freeIfOver() {
    if (!inputDone || !outputDone || lock.isHeldByCurrentThread() || !lock.tryLock()) return;
    try {
      NativeSsl open = ssl;
      ssl = null;
      if (open != null) open.free(failure == null && finished != null);
      if (!contextReleased) engine.context.release();
      contextReleased = true;
    } finally {
      lock.unlock();
    }
  }
}

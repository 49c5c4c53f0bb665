package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * An {@code SSL} object between two memory BIOs. The BIOs own no memory: the input points at the
 * caller's record for one call, and the output is taken away after each. So an idle connection
 * holds no buffer, and OpenSSL never calls Java to move a byte. One thread at a time uses it.
 */
final class NativeSsl {
  /** What {@link #run} gives in place of a count. */
  static final int NEEDS_INPUT = -1;

  static final int PEER_CLOSED = -2;
  static final int FAILED = -3;

  // struct buf_mem_st, which buffer.h makes public.
  static final int BUF_MEM_LENGTH = 0;
  static final int BUF_MEM_DATA = 8;
  static final int BUF_MEM_MAX = 16;
  static final int BUF_MEM_FLAGS = 24;
  static final int BUF_MEM_SIZE = 32;

  /** Takes the records that a call has produced. They are valid until it returns. */
  interface Output {
    void accept(ByteBuffer records);
  }

  final long pointer;
  private final long inputBio;
  private final long outputBio;
  private final long input;
  private final long output;
  private final Cleaner.Cleanable cleanable;

  /** Stays set if an error cuts a call short, since the BIOs may then point anywhere. */
  private boolean inCall;

  NativeSsl(long context) throws SSLException {
    long ssl = Errors.check(SSL_new.call(context), "a new connection");
    long buffers = CMemory.allocate(2 * BUF_MEM_SIZE);
    cleanable = CMemory.CLEANER.register(this, () -> free(ssl, buffers));
    pointer = ssl;
    input = buffers;
    output = buffers + BUF_MEM_SIZE;
    inputBio = CMemory.made(BIO_new.call(BIO_s_mem.call()));
    outputBio = CMemory.made(BIO_new.call(BIO_s_mem.call()));
    SSL_set_bio.call(ssl, inputBio, outputBio);
    point(inputBio, input, 0, 0);
    point(outputBio, output, 0, 0);
  }

  private static void free(long ssl, long buffers) {
    SSL_free.call(ssl);
    CMemory.free(buffers);
  }

  /** Unless told otherwise, OpenSSL resumes no session that ended without {@code close_notify}. */
  void free(boolean keepSession) {
    if (keepSession) SSL_set_shutdown.call(pointer, SSL_SENT_SHUTDOWN | SSL_RECEIVED_SHUTDOWN);
    cleanable.clean();
  }

  private static void point(long bio, long bufMem, long data, int length) {
    CMemory.putLong(bufMem + BUF_MEM_LENGTH, length);
    CMemory.putLong(bufMem + BUF_MEM_DATA, data);
    CMemory.putLong(bufMem + BUF_MEM_MAX, length);
    CMemory.putLong(bufMem + BUF_MEM_FLAGS, 0);
    BIO_ctrl.call(bio, BIO_C_SET_BUF_MEM, BIO_NOCLOSE, bufMem);
  }

  /**
   * Calls {@code SSL_read} or {@code SSL_write} with the plain text's place, or {@code
   * SSL_do_handshake} or {@code SSL_shutdown}. After {@link #FAILED}, the reason is in {@link
   * Errors}.
   *
   * @param record the address of the input, or 0
   * @param handshake who answers callbacks, or null if there can be none
   */
  int run(
      Libssl function,
      long plain,
      int plainLength,
      long record,
      int recordLength,
      @Nullable Handshake handshake,
      Output out)
      throws SSLException {
    if (inCall) throw new SSLException("The SSLEngine was used in the middle of one of its calls");
    inCall = true;
    Errors.clear();
    if (record != 0) point(inputBio, input, record, recordLength);
    long result =
        handshake == null
            ? call(function, plain, plainLength)
            : Callback.during(handshake, () -> call(function, plain, plainLength));
    boolean succeeded = result > 0 || (result == 0 && function == SSL_shutdown);
    int outcome = succeeded ? (int) result : classify(result);
    if (record != 0) point(inputBio, input, 0, 0);
    handOver(out);
    if (outcome != FAILED) Errors.clear();
    inCall = false;
    return outcome;
  }

  private long call(Libssl function, long plain, int length) {
    return function.parameters == 1
        ? function.call(pointer)
        : function.call(pointer, plain, length);
  }

  private int classify(long result) {
    return switch ((int) SSL_get_error.call(pointer, result)) {
      case SSL_ERROR_WANT_READ -> NEEDS_INPUT;
      case SSL_ERROR_ZERO_RETURN -> PEER_CLOSED;
      // This is how libssl 3.5 reports a close_notify that follows user_canceled, as the JDK's
      // does.
      case SSL_ERROR_SYSCALL ->
          (SSL_get_shutdown.call(pointer) & SSL_RECEIVED_SHUTDOWN) != 0 ? PEER_CLOSED : FAILED;
      default -> FAILED;
    };
  }

  private void handOver(Output out) {
    long records = CMemory.getLong(output + BUF_MEM_DATA);
    if (records == 0) return;
    int length = (int) CMemory.getLong(output + BUF_MEM_LENGTH);
    point(outputBio, output, 0, 0);
    try {
      out.accept(CMemory.view(records, length));
    } finally {
      CMemory.free(records);
    }
  }
}

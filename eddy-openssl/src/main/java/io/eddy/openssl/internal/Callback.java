package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The functions that OpenSSL calls during a handshake, on the thread that has called it. Each goes
 * to that thread's current {@link Handshake}, so no pointer ever leads to a Java object.
 */
@SuppressWarnings("restricted")
enum Callback {
  HELLO(SSL_CLIENT_HELLO_ERROR),
  SERVER_NAME(SSL_TLSEXT_ERR_ALERT_FATAL),
  CERTIFICATE(0),
  VERIFY(0),
  SELECT_PROTOCOL(SSL_TLSEXT_ERR_ALERT_FATAL),
  STAPLE(SSL_TLSEXT_ERR_ALERT_FATAL),
  TICKET_KEY(-1),
  TICKET_READ(SSL_TICKET_RETURN_ABORT);

  private static final ScopedValue<Handshake> CURRENT = ScopedValue.newInstance();

  /**
   * Each level of {@link #descend} takes at least 64 bytes. OpenSSL's own frames take about 3 KiB.
   */
  private static final int LEVELS_OF_SPARE_STACK = 160;

  private final int failure;

  Callback(int failure) {
    this.failure = failure;
  }

  /** Made when the first context needs them. All take the six integer registers, used or not. */
  private static final class Stubs {
    static final Map<Callback, Long> ADDRESSES = new EnumMap<>(Callback.class);

    static {
      var type =
          FunctionDescriptor.of(
              JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
      try {
        for (Callback callback : values()) {
          MethodHandle target = MethodHandles.lookup().bind(callback, "run", type.toMethodType());
          ADDRESSES.put(
              callback, Linker.nativeLinker().upcallStub(target, type, Arena.global()).address());
        }
      } catch (ReflectiveOperationException impossible) {
        throw new LinkageError(impossible.getMessage(), impossible);
      }
    }
  }

  long address() {
    return requireNonNull(Stubs.ADDRESSES.get(this));
  }

  /** Makes a native call during which OpenSSL may call back. */
  static long during(Handshake handshake, LongSupplier call) {
    descend(LEVELS_OF_SPARE_STACK, 1, 2, 3, 4, 5, 6);
    return ScopedValue.where(CURRENT, handshake).call(call::getAsLong);
  }

  /**
   * Throws {@link StackOverflowError} here, if the stack is nearly full. On the way from C into
   * Java that error would end the JVM. The arguments are there to make the frames large.
   */
  private static long descend(int levels, long a, long b, long c, long d, long e, long f) {
    if (levels == 0) return a;
    return (((((descend(levels - 1, b + 1, c + 2, d + 3, e + 4, f + 5, a + 6) * a) ^ b) * c) ^ d)
            * e)
        ^ f;
  }

  /** An exception that reached C would end the JVM, so it is kept for the caller of OpenSSL. */
  @SuppressWarnings("UnusedMethod") // The stubs call it.
  private int run(long a, long b, long c, long d, long e, long f) {
    Handshake handshake = null;
    try {
      handshake = CURRENT.get();
      return switch (this) {
        case HELLO -> handshake.readHello();
        case SERVER_NAME -> handshake.checkServerName(b);
        case CERTIFICATE -> handshake.chooseCertificate();
        case VERIFY -> handshake.verifyPeer(a);
        case SELECT_PROTOCOL -> handshake.selectProtocol(b, c, d, (int) e);
        case STAPLE -> handshake.staple();
        case TICKET_KEY -> handshake.setUpTicket(b, c, d, e, (int) f != 0);
        case TICKET_READ -> ClientProof.judgeTicket(b, (int) e);
      };
    } catch (Throwable thrown) {
      if (handshake != null && handshake.thrown == null) handshake.thrown = thrown;
      return failure;
    }
  }
}

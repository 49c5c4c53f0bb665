package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;

import java.util.LinkedHashSet;
import java.util.Set;
import javax.net.ssl.SSLException;

/**
 * OpenSSL's queue of errors. It belongs to the thread, so an entry that one connection left behind
 * would fail the next.
 */
final class Errors {
  static final String ALERT = "Received fatal alert: ";

  private Errors() {}

  /** Asks first, since clearing even an empty queue is slow. */
  static void clear() {
    if (ERR_peek_error.call() != 0) ERR_clear_error.call();
  }

  /** Empties the queue, and says what was in it. */
  static String drain() {
    Set<String> reasons = new LinkedHashSet<>();
    for (long error; (error = ERR_get_error.call()) != 0; ) reasons.add(describe(error));
    return reasons.isEmpty() ? "OpenSSL gave no reason" : String.join("; ", reasons);
  }

  /** An alert reads as it does from the JDK, with its name from the RFC. */
  private static String describe(long error) {
    String reason = CMemory.getString(ERR_reason_error_string.call(error));
    long alert = (error & ERR_REASON_MASK) - SSL_AD_REASON_OFFSET;
    if (error >>> ERR_LIB_OFFSET != ERR_LIB_SSL || alert < 0 || alert > 255)
      return reason.isEmpty() ? "error 0x" + Long.toHexString(error) : reason;
    if (reason.isEmpty()) return ALERT + alert;
    return ALERT + reason.replaceFirst("^\\S+ (alert )?", "").replace(' ', '_');
  }

  /** Checks the result of a function that gives 0 or less for a failure. */
  static long check(long result, String what) throws SSLException {
    if (result <= 0) throw new SSLException("OpenSSL refuses " + what + ": " + drain());
    return result;
  }
}

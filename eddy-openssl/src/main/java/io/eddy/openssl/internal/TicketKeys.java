package io.eddy.openssl.internal;

import static io.eddy.handler.ssl.OpenSslSessionTicketKey.*;
import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.handler.ssl.OpenSslSessionTicketKey;
import java.lang.foreign.Arena;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLException;

/**
 * The keys of a server's session tickets: the program's, or else random ones. OpenSSL's own key
 * would last as long as the process, and so undo forward secrecy. Any thread may call it.
 */
final class TicketKeys {
  private static final long ROTATION_NANOS = HOURS.toNanos(1);
  private static final int IV_SIZE = 16;

  // struct ossl_param_st, which core.h makes public.
  static final int PARAM_KEY = 0;
  static final int PARAM_DATA_TYPE = 8;
  static final int PARAM_DATA = 16;
  static final int PARAM_DATA_SIZE = 24;
  static final int PARAM_SIZE = 40;

  private static final long CIPHER =
      EVP_CIPHER_fetch.call(0, CMemory.copy(Arena.global(), "AES-128-CBC"), 0);
  private static final long KEY = CMemory.copy(Arena.global(), "key");
  private static final long DIGEST = CMemory.copy(Arena.global(), "digest");
  private static final String SHA_256 = "SHA256";

  /** The newest first, each with the time until which it encrypts. */
  private record Own(List<OpenSslSessionTicketKey> keys, List<Long> retirements) {}

  private final LongSupplier nanoTime;
  private final IntSupplier sessionSeconds;
  private volatile List<OpenSslSessionTicketKey> given = List.of();
  private volatile Own own = new Own(List.of(), List.of());

  TicketKeys(LongSupplier nanoTime, IntSupplier sessionSeconds) {
    this.nanoTime = nanoTime;
    this.sessionSeconds = sessionSeconds;
  }

  void set(List<OpenSslSessionTicketKey> keys) {
    given = keys;
  }

  /** The first encrypts, and all decrypt. */
  List<OpenSslSessionTicketKey> current() {
    List<OpenSslSessionTicketKey> keys = given;
    if (!keys.isEmpty()) return keys;
    Own known = own;
    return isFresh(known, nanoTime.getAsLong()) ? known.keys : rotate();
  }

  private static boolean isFresh(Own own, long now) {
    return !own.keys.isEmpty() && own.retirements.getFirst() - now > 0;
  }

  private synchronized List<OpenSslSessionTicketKey> rotate() {
    long now = nanoTime.getAsLong();
    Own old = own;
    if (isFresh(old, now)) return old.keys;
    var next = new Own(new ArrayList<>(), new ArrayList<>());
    next.keys.add(
        new OpenSslSessionTicketKey(
            random(NAME_SIZE), random(HMAC_KEY_SIZE), random(AES_KEY_SIZE)));
    next.retirements.add(now + ROTATION_NANOS);
    for (int i = 0; i < old.keys.size(); i++) {
      if (now - old.retirements.get(i) > SECONDS.toNanos(sessionSeconds.getAsInt())) break;
      next.keys.add(old.keys.get(i));
      next.retirements.add(old.retirements.get(i));
    }
    own = next;
    return next.keys;
  }

  private static byte[] random(int size) {
    byte[] bytes = new byte[size];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }

  /** Chooses the key and the IV of a new ticket. */
  void setUpEncryption(long name, long iv, long cipher, long mac) throws SSLException {
    OpenSslSessionTicketKey key = current().getFirst();
    CMemory.putBytes(name, key.name());
    Errors.check(RAND_bytes.call(iv, IV_SIZE), "random numbers");
    setUp(key, iv, cipher, mac, true);
  }

  /** Returns the place among the keys of the one with this name, or -1 if there is none. */
  int setUpDecryption(long name, long iv, long cipher, long mac) throws SSLException {
    byte[] wanted = CMemory.getBytes(name, NAME_SIZE);
    List<OpenSslSessionTicketKey> keys = current();
    for (int i = 0; i < keys.size(); i++) {
      if (!Arrays.equals(keys.get(i).name(), wanted)) continue;
      setUp(keys.get(i), iv, cipher, mac, false);
      return i;
    }
    return -1;
  }

  private static void setUp(
      OpenSslSessionTicketKey key, long iv, long cipher, long mac, boolean encrypt)
      throws SSLException {
    try (var arena = Arena.ofConfined()) {
      long aesKey = CMemory.copy(arena, key.aesKey());
      Errors.check(
          EVP_CipherInit_ex.call(cipher, CIPHER, 0, aesKey, iv, encrypt ? 1 : 0), "a ticket key");
      long params = arena.allocate(3 * PARAM_SIZE, Long.BYTES).address(); // A zeroed one ends them.
      long hmacKey = CMemory.copy(arena, key.hmacKey());
      putParam(params, KEY, OSSL_PARAM_OCTET_STRING, hmacKey, HMAC_KEY_SIZE);
      long digest = CMemory.copy(arena, SHA_256);
      putParam(params + PARAM_SIZE, DIGEST, OSSL_PARAM_UTF8_STRING, digest, SHA_256.length());
      Errors.check(EVP_MAC_CTX_set_params.call(mac, params), "a ticket key");
    }
  }

  private static void putParam(long param, long name, int type, long data, int size) {
    CMemory.putLong(param + PARAM_KEY, name);
    CMemory.putInt(param + PARAM_DATA_TYPE, type);
    CMemory.putLong(param + PARAM_DATA, data);
    CMemory.putLong(param + PARAM_DATA_SIZE, size);
  }
}

package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.*;
import static java.util.stream.Collectors.joining;

import java.lang.foreign.Arena;
import java.security.GeneralSecurityException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;

/** The cipher suites that the library has and that use certificates, by their standard names. */
final class CipherSuites {
  static final String NONE = "SSL_NULL_WITH_NULL_NULL";

  /** No suite, but lists that were made for the JDK have it. */
  private static final String RENEGOTIATION_SIGNAL = "TLS_EMPTY_RENEGOTIATION_INFO_SCSV";

  private static final String OF_TLS_1_2 = "ALL:!aNULL:!eNULL:!PSK:!SRP";
  private static final String OF_TLS_1_3 =
      "TLS_AES_128_GCM_SHA256:TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_CCM_SHA256";

  private static final Map<Long, String> BY_ID = new HashMap<>();
  private static final Map<String, String> BY_ANY_NAME = new HashMap<>();

  /** OpenSSL's name for each. */
  static final Map<String, String> ALL = list();

  static final List<String> DEFAULTS = defaults();

  private CipherSuites() {}

  private static Map<String, String> list() {
    Map<String, String> suites = new LinkedHashMap<>();
    long context = SSL_CTX_new.call(TLS_method.call());
    if (context == 0) return suites;
    try (var arena = Arena.ofConfined()) {
      SSL_CTX_set_ciphersuites.call(context, CMemory.copy(arena, OF_TLS_1_3));
      SSL_CTX_set_cipher_list.call(context, CMemory.copy(arena, OF_TLS_1_2));
      long stack = SSL_CTX_get_ciphers.call(context);
      for (long i = 0; i < OPENSSL_sk_num.call(stack); i++) {
        long cipher = OPENSSL_sk_value.call(stack, i);
        String standard = CMemory.getString(SSL_CIPHER_standard_name.call(cipher));
        String own = CMemory.getString(SSL_CIPHER_get_name.call(cipher));
        suites.put(standard, own);
        BY_ID.put(SSL_CIPHER_get_id.call(cipher), standard);
        BY_ANY_NAME.put(own, standard);
        BY_ANY_NAME.put(standard, standard);
      }
    } finally {
      SSL_CTX_free.call(context);
    }
    return Collections.unmodifiableMap(suites);
  }

  /** The JDK's list follows its security properties, which operators use to ban suites. */
  private static List<String> defaults() {
    try {
      SSLContext jdk = SSLContext.getInstance("TLS");
      jdk.init(new KeyManager[0], new TrustManager[0], null);
      return Stream.of(jdk.getDefaultSSLParameters().getCipherSuites())
          .filter(ALL::containsKey)
          .toList();
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("The JDK has no TLS provider", failure);
    }
  }

  /** The name of an {@code SSL_CIPHER}, which may be null. */
  static String nameOf(long cipher) {
    return cipher == 0 ? NONE : BY_ID.getOrDefault(SSL_CIPHER_get_id.call(cipher), NONE);
  }

  /** Takes names of either kind, and refuses unknown ones. */
  static List<String> standard(List<String> names) {
    return names.stream()
        .filter(name -> !name.equals(RENEGOTIATION_SIGNAL))
        .map(CipherSuites::standard)
        .toList();
  }

  private static String standard(String name) {
    String standard = BY_ANY_NAME.get(name);
    if (standard == null) throw new IllegalArgumentException("Unsupported CipherSuite: " + name);
    return standard;
  }

  static boolean isOfTls13(String suite) {
    return !suite.contains("_WITH_");
  }

  /** Gives them to a context or a connection, through its pair of functions. */
  static void enable(List<String> suites, long target, Libssl forTls13, Libssl forOlder)
      throws SSLException {
    try (var arena = Arena.ofConfined()) {
      String newer = join(suites, true);
      String older = join(suites, false);
      Errors.check(forTls13.call(target, CMemory.copy(arena, newer)), "the suites " + newer);
      // OpenSSL takes no empty list here, so the older protocols are turned off instead.
      if (!older.isEmpty())
        Errors.check(forOlder.call(target, CMemory.copy(arena, older)), "the suites " + older);
    }
  }

  private static String join(List<String> suites, boolean tls13) {
    return suites.stream().filter(s -> isOfTls13(s) == tls13).map(ALL::get).collect(joining(":"));
  }
}

package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.*;

import java.io.ByteArrayInputStream;
import java.lang.foreign.Arena;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLException;

/** Moves certificates, names and keys between Java and OpenSSL, in their common encoding. */
final class Der {
  private Der() {}

  /** Calls one of the {@code d2i} functions. The caller frees the result. */
  static long parse(Libssl d2i, byte[] encoded, String what) throws SSLException {
    try (var arena = Arena.ofConfined()) {
      long copy = CMemory.copy(arena, encoded);
      long cursor = CMemory.slot(arena);
      CMemory.putLong(cursor, copy);
      long parsed = d2i.call(0, cursor, encoded.length);
      CMemory.putBytes(copy, new byte[encoded.length]); // It may be a private key.
      return Errors.check(parsed, what);
    }
  }

  /** Makes a stack of them, which the caller frees together with its items. */
  static long parseAll(Libssl d2i, Libssl free, List<byte[]> items, String what)
      throws SSLException {
    long stack = CMemory.made(OPENSSL_sk_new_null.call());
    try {
      for (byte[] item : items) CMemory.made(OPENSSL_sk_push.call(stack, parse(d2i, item, what)));
      return stack;
    } catch (Throwable failure) {
      OPENSSL_sk_pop_free.call(stack, free.address());
      throw failure;
    }
  }

  /** Calls one of the {@code i2d} functions. */
  static byte[] encode(Libssl i2d, long object) throws SSLException {
    try (var arena = Arena.ofConfined()) {
      long result = CMemory.slot(arena);
      int length = (int) Errors.check(i2d.call(object, result), "to encode a certificate or name");
      byte[] encoded = CMemory.getBytes(CMemory.getLong(result), length);
      CMemory.free(CMemory.getLong(result));
      return encoded;
    }
  }

  /** A null stack is empty. */
  static List<byte[]> encodeAll(Libssl i2d, long stack) throws SSLException {
    List<byte[]> items = new ArrayList<>();
    for (long i = 0, count = OPENSSL_sk_num.call(stack); i < count; i++)
      items.add(encode(i2d, OPENSSL_sk_value.call(stack, i)));
    return items;
  }

  /** Each array holds any number of certificates, one after another. */
  static List<X509Certificate> certificates(List<byte[]> encoded) throws CertificateException {
    var factory = CertificateFactory.getInstance("X.509");
    List<X509Certificate> chain = new ArrayList<>();
    for (byte[] bytes : encoded) {
      for (var in = new ByteArrayInputStream(bytes); in.available() > 0; )
        chain.add((X509Certificate) factory.generateCertificate(in));
    }
    return chain;
  }
}

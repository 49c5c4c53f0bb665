package io.eddy.openssl.internal;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.security.auth.x500.X500Principal;

/** The issuers whose clients a server accepts. Immutable. */
final class Authorities {
  /** The names go into one extension, whose length has two bytes. */
  private static final int MAX_NAMES_BYTES = 60_000;

  final List<X509Certificate> issuers;

  /** Their encoded names, from which a client chooses its key. With too many, it is told none. */
  final List<byte[]> names;

  /** The same in every process that has these issuers, in whatever order. */
  final byte[] digest;

  Authorities(List<X509Certificate> issuers) throws SSLException {
    this.issuers = issuers;
    List<byte[]> all =
        issuers.stream()
            .map(X509Certificate::getSubjectX500Principal)
            .distinct()
            .map(X500Principal::getEncoded)
            .toList();
    names =
        all.stream().mapToLong(name -> 2L + name.length).sum() > MAX_NAMES_BYTES ? List.of() : all;
    try {
      var sha = MessageDigest.getInstance("SHA-256");
      List<byte[]> parts = new ArrayList<>();
      for (X509Certificate issuer : issuers) parts.add(sha.digest(issuer.getEncoded()));
      parts.sort(Arrays::compare);
      parts.forEach(sha::update);
      digest = sha.digest();
    } catch (GeneralSecurityException failure) {
      throw new SSLException("A trusted certificate cannot be encoded", failure);
    }
  }
}

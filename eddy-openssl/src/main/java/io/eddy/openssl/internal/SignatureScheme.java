package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.SSL_get_sigalgs;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A signature scheme of RFC 8446, section 4.2.3, with the names that Java's key and trust managers
 * know its algorithm and its key by.
 */
record SignatureScheme(int code, String name, String algorithm, String keyType) {
  static final List<SignatureScheme> ALL =
      List.of(
          new SignatureScheme(0x0403, "ecdsa_secp256r1_sha256", "SHA256withECDSA", "EC"),
          new SignatureScheme(0x0503, "ecdsa_secp384r1_sha384", "SHA384withECDSA", "EC"),
          new SignatureScheme(0x0603, "ecdsa_secp521r1_sha512", "SHA512withECDSA", "EC"),
          new SignatureScheme(0x0807, "ed25519", "Ed25519", "EdDSA"),
          new SignatureScheme(0x0808, "ed448", "Ed448", "EdDSA"),
          new SignatureScheme(0x0804, "rsa_pss_rsae_sha256", "RSASSA-PSS", "RSA"),
          new SignatureScheme(0x0805, "rsa_pss_rsae_sha384", "RSASSA-PSS", "RSA"),
          new SignatureScheme(0x0806, "rsa_pss_rsae_sha512", "RSASSA-PSS", "RSA"),
          new SignatureScheme(0x0809, "rsa_pss_pss_sha256", "RSASSA-PSS", "RSASSA-PSS"),
          new SignatureScheme(0x080a, "rsa_pss_pss_sha384", "RSASSA-PSS", "RSASSA-PSS"),
          new SignatureScheme(0x080b, "rsa_pss_pss_sha512", "RSASSA-PSS", "RSASSA-PSS"),
          new SignatureScheme(0x0401, "rsa_pkcs1_sha256", "SHA256withRSA", "RSA"),
          new SignatureScheme(0x0501, "rsa_pkcs1_sha384", "SHA384withRSA", "RSA"),
          new SignatureScheme(0x0601, "rsa_pkcs1_sha512", "SHA512withRSA", "RSA"),
          new SignatureScheme(0x0402, "dsa_sha256", "SHA256withDSA", "DSA"),
          new SignatureScheme(0x0203, "ecdsa_sha1", "SHA1withECDSA", "EC"),
          new SignatureScheme(0x0201, "rsa_pkcs1_sha1", "SHA1withRSA", "RSA"));

  static final List<SignatureScheme> FOR_CHAINS_ONLY =
      named(List.of("rsa_pkcs1_sha256", "rsa_pkcs1_sha384", "rsa_pkcs1_sha512"));

  private static final Map<Integer, SignatureScheme> BY_CODE = new HashMap<>();

  static {
    ALL.forEach(scheme -> BY_CODE.put(scheme.code, scheme));
  }

  /** Those that are named here and known, in this order. */
  static List<SignatureScheme> named(List<String> names) {
    return names.stream().flatMap(n -> ALL.stream().filter(s -> s.name.equals(n))).toList();
  }

  /** Those that the peer has offered, the most preferred first, and each once. */
  static List<SignatureScheme> ofPeer(long ssl) {
    List<SignatureScheme> schemes = new ArrayList<>();
    try (var arena = Arena.ofConfined()) {
      long code = CMemory.slot(arena);
      for (long i = 0; i < SSL_get_sigalgs.call(ssl, i, 0, 0, 0, code + 1, code); i++) {
        int high = CMemory.getUnsignedByte(code);
        SignatureScheme scheme = BY_CODE.get(high << 8 | CMemory.getUnsignedByte(code + 1));
        if (scheme != null && !schemes.contains(scheme)) schemes.add(scheme);
      }
    }
    return schemes;
  }

  static String[] algorithms(List<SignatureScheme> schemes) {
    return schemes.stream().map(SignatureScheme::algorithm).distinct().toArray(String[]::new);
  }

  /** A peer on TLS 1.2 may offer none, and then takes the usual two. */
  static List<String> keyTypes(List<SignatureScheme> schemes) {
    if (schemes.isEmpty()) return List.of("EC", "RSA");
    return schemes.stream().map(SignatureScheme::keyType).distinct().toList();
  }
}

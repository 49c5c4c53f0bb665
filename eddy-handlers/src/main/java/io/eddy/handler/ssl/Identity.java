package io.eddy.handler.ssl;

import io.eddy.util.internal.Log;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** A private key and its certificate chain, checked to belong together. */
record Identity(PrivateKey key, List<X509Certificate> chain) {
  private static final Log LOG = new Log(SslContextBuilder.class);

  Identity {
    if (chain.isEmpty()) throw new IllegalArgumentException("The certificate chain is empty");
    X509Certificate own = chain.getFirst();
    if (!belongTogether(key, own.getPublicKey())) {
      throw new IllegalArgumentException(
          "The private key does not match the certificate "
              + own.getSubjectX500Principal()
              + ". Check that it is the right key, and that its certificate comes first in the chain.");
    }
    for (int i = 1; i < chain.size(); i++) {
      if (!chain
          .get(i - 1)
          .getIssuerX500Principal()
          .equals(chain.get(i).getSubjectX500Principal())) {
        throw new IllegalArgumentException(
            "The certificate chain is out of order: "
                + chain.get(i).getSubjectX500Principal()
                + " is not the issuer of the certificate before it");
      }
    }
    try {
      own.checkValidity();
    } catch (CertificateException invalid) {
      LOG.warn(
          "The certificate "
              + own.getSubjectX500Principal()
              + " has expired or is not valid yet, so peers will refuse it",
          invalid);
    }
  }

  static Identity of(PemFile certificates, PemFile key, @Nullable String password) {
    List<X509Certificate> chain = certificates.certificates();
    return new Identity(key.privateKey(password, chain.getFirst()), chain);
  }

  private static boolean belongTogether(PrivateKey key, PublicKey certified) {
    if (key instanceof RSAKey own && certified instanceof RSAKey other)
      return own.getModulus().equals(other.getModulus());
    String algorithm =
        switch (certified.getAlgorithm()) {
          case "RSA" -> "SHA256withRSA";
          case "EC" -> "SHA256withECDSA";
          case "EdDSA" -> "EdDSA";
          default -> null;
        };
    if (algorithm == null) return true; // The handshake will tell.
    byte[] signature;
    try {
      Signature signer = Signature.getInstance(algorithm);
      signer.initSign(key);
      signer.update((byte) 0);
      signature = signer.sign();
    } catch (GeneralSecurityException failure) {
      if (!key.getAlgorithm().equals(certified.getAlgorithm())) return false;
      throw new IllegalArgumentException(
          "The JDK cannot sign with this "
              + key.getAlgorithm()
              + " private key: "
              + failure.getMessage()
              + ". Use RSA, Ed25519, or EC on the curve P-256, P-384 or P-521.",
          failure);
    }
    try {
      Signature verifier = Signature.getInstance(algorithm);
      verifier.initVerify(certified);
      verifier.update((byte) 0);
      return verifier.verify(signature);
    } catch (GeneralSecurityException _) {
      return false; // The JDK can verify whatever it can sign, so this is another kind of key.
    }
  }

  /** libssl 3.0 refuses to send such a chain. A root's signature on itself does not count. */
  boolean isSignedWithSha1() {
    return chain.stream()
        .filter(link -> !link.getIssuerX500Principal().equals(link.getSubjectX500Principal()))
        .anyMatch(link -> link.getSigAlgName().startsWith("SHA1"));
  }

  KeyManager[] keyManagers(KeyStore empty) throws GeneralSecurityException {
    char[] password = "in memory only".toCharArray();
    empty.setKeyEntry("key", key, password, chain.toArray(X509Certificate[]::new));
    return keyManagers(empty, password).getKeyManagers();
  }

  static KeyManagerFactory fromPkcs12(File file, String password) {
    try (var in = new FileInputStream(file)) {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(in, password.toCharArray());
      for (String alias : Collections.list(store.aliases())) {
        if (store.isKeyEntry(alias)) return keyManagers(store, password.toCharArray());
      }
      throw new KeyStoreException("it has no private key");
    } catch (GeneralSecurityException | IOException failure) {
      throw new IllegalArgumentException(
          file + " cannot be used as a PKCS#12 file: " + failure.getMessage(), failure);
    }
  }

  private static KeyManagerFactory keyManagers(KeyStore store, char[] password)
      throws GeneralSecurityException {
    var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, password);
    return factory;
  }
}

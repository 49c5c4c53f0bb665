package io.eddy.handler.ssl;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Keys and certificates in the JDK's forms, with the JDK's checked exceptions. */
final class KeyMaterial {
  private KeyMaterial() {}

  static X509Certificate[] certificates(Supplier<PemFile> pem) throws CertificateException {
    try {
      return pem.get().certificates().toArray(X509Certificate[]::new);
    } catch (IllegalArgumentException unfit) {
      throw new CertificateException(unfit.getMessage(), unfit);
    }
  }

  static PrivateKey privateKey(Supplier<PemFile> pem, @Nullable String password)
      throws KeyException, IOException {
    try {
      return pem.get().privateKey(password);
    } catch (IllegalArgumentException | GeneralSecurityException unfit) {
      throw new KeyException(unfit.getMessage(), unfit);
    }
  }

  static KeyStore emptyStore(@Nullable String type)
      throws KeyStoreException, CertificateException, NoSuchAlgorithmException, IOException {
    var store = KeyStore.getInstance(type == null ? KeyStore.getDefaultType() : type);
    store.load(null, null);
    return store;
  }

  static TrustManagerFactory trusting(
      List<X509Certificate> trusted, KeyStore empty, @Nullable TrustManagerFactory given)
      throws KeyStoreException, NoSuchAlgorithmException {
    for (int i = 0; i < trusted.size(); i++)
      empty.setCertificateEntry(Integer.toString(i), trusted.get(i));
    TrustManagerFactory factory =
        given != null
            ? given
            : TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(empty);
    return factory;
  }
}

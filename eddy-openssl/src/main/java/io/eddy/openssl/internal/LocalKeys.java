package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.*;

import io.eddy.handler.ssl.internal.OpenSslProvider.FixedKey;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509KeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Asks a key manager for this side's keys at each full handshake, as the JDK does, and gives them
 * to OpenSSL. Parsing a key takes longer than a handshake, so the parsed ones are kept. Any thread
 * may call it.
 */
final class LocalKeys {
  private static final int MAX_PARSED = 1024;

  /** A chain that a connection has been given, and the {@code X509} of its first certificate. */
  record Installed(List<X509Certificate> chain, long certificate) {}

  private record Parsed(long certificate, long key, long issuers) {
    void free() {
      X509_free.call(certificate);
      EVP_PKEY_free.call(key);
      OPENSSL_sk_pop_free.call(issuers, X509_free.address());
    }
  }

  private final @Nullable X509KeyManager manager;

  /** The least recently used first. It is its own lock. */
  private final SequencedMap<List<X509Certificate>, Parsed> parsed =
      new LinkedHashMap<>(2, 0.75f, true);

  /** Set before the context is shared. */
  private List<Installed> fixed = List.of();

  LocalKeys(@Nullable List<KeyManager> managers) {
    manager = first(managers, X509KeyManager.class);
  }

  static <T> @Nullable T first(@Nullable List<?> managers, Class<T> type) {
    if (managers == null) return null;
    return managers.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
  }

  /** It does not refer to the key manager, which may refer to the context that it cleans up. */
  Runnable clearing() {
    var all = parsed;
    return () -> {
      synchronized (all) {
        all.values().forEach(Parsed::free);
        all.clear();
      }
    };
  }

  /** Gives the context a key that each connection inherits, which is cheaper than installing it. */
  void fix(long context, FixedKey key) throws SSLException {
    Parsed only = parse(key.chain(), key.key());
    try {
      fixed = List.of(use(SSL_CTX_use_cert_and_key, context, key.chain(), only));
    } finally {
      only.free();
    }
  }

  /** Installs a key of each type that the manager has. OpenSSL picks the one that fits the peer. */
  List<Installed> installServerKeys(long ssl, SSLEngine engine, List<SignatureScheme> schemes)
      throws SSLException {
    if (!fixed.isEmpty()) return fixed;
    List<Installed> installed = new ArrayList<>(1);
    List<String> aliases = new ArrayList<>(1);
    for (String type : SignatureScheme.keyTypes(schemes)) {
      String alias =
          switch (manager) {
            case null -> null;
            case X509ExtendedKeyManager keys -> keys.chooseEngineServerAlias(type, null, engine);
            default -> manager.chooseServerAlias(type, null, null);
          };
      if (alias == null || aliases.contains(alias)) continue;
      aliases.add(alias);
      installed.addAll(install(ssl, alias));
    }
    return installed;
  }

  /** Installs the key that the manager chooses, if it chooses one. */
  List<Installed> installClientKey(
      long ssl, SSLEngine engine, List<String> keyTypes, Principal[] issuers) throws SSLException {
    String[] types = keyTypes.toArray(String[]::new);
    String alias =
        switch (manager) {
          case null -> null;
          case X509ExtendedKeyManager keys -> keys.chooseEngineClientAlias(types, issuers, engine);
          default -> manager.chooseClientAlias(types, issuers, null);
        };
    return alias == null ? List.of() : install(ssl, alias);
  }

  private List<Installed> install(long ssl, String alias) throws SSLException {
    X509Certificate[] certificates = manager == null ? null : manager.getCertificateChain(alias);
    if (manager == null || certificates == null || certificates.length == 0) return List.of();
    List<X509Certificate> chain = List.of(certificates);
    synchronized (parsed) {
      Parsed known = parsed.get(chain);
      if (known != null) return List.of(use(SSL_use_cert_and_key, ssl, chain, known));
    }
    // Outside the lock, since a key manager may block.
    PrivateKey key = manager.getPrivateKey(alias);
    if (key == null) return List.of();
    Parsed fresh = parse(chain, key);
    Installed installed;
    try {
      installed = use(SSL_use_cert_and_key, ssl, chain, fresh);
    } catch (SSLException refused) {
      fresh.free(); // The manager may have been reloaded between its two answers.
      throw refused;
    }
    keep(chain, fresh);
    return List.of(installed);
  }

  /** The target takes references of its own, so what is kept here can be freed at any time. */
  private static Installed use(
      Libssl function, long target, List<X509Certificate> chain, Parsed parsed)
      throws SSLException {
    long result = function.call(target, parsed.certificate, parsed.key, parsed.issuers, 1);
    if (result != 1)
      Errors.check(result, "the certificate " + chain.getFirst().getSubjectX500Principal());
    return new Installed(chain, parsed.certificate);
  }

  private void keep(List<X509Certificate> chain, Parsed fresh) {
    synchronized (parsed) {
      Parsed rival = parsed.put(chain, fresh);
      if (rival != null) rival.free();
      if (parsed.size() > MAX_PARSED) parsed.pollFirstEntry().getValue().free();
    }
  }

  private static Parsed parse(List<X509Certificate> chain, PrivateKey key) throws SSLException {
    byte[] secret = key.getEncoded();
    if (secret == null)
      throw new SSLException(
          "The private key cannot be exported, so OpenSSL cannot use it. Use SslProvider.JDK.");
    List<byte[]> encoded = new ArrayList<>();
    try {
      for (X509Certificate certificate : chain) encoded.add(certificate.getEncoded());
    } catch (CertificateEncodingException unfit) {
      throw new SSLException("The key manager's certificate cannot be encoded", unfit);
    }
    long certificate = 0;
    long parsedKey = 0;
    try {
      certificate = Der.parse(d2i_X509, encoded.removeFirst(), "the certificate");
      parsedKey = Der.parse(d2i_AutoPrivateKey, secret, "the private key");
      return new Parsed(
          certificate, parsedKey, Der.parseAll(d2i_X509, X509_free, encoded, "the chain"));
    } catch (Throwable failure) {
      new Parsed(certificate, parsedKey, 0).free();
      throw failure;
    }
  }
}

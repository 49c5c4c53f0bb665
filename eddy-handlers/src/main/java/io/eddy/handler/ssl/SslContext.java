package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNullElse;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.AttributeMap;
import io.eddy.util.DefaultAttributeMap;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.InvalidAlgorithmParameterException;
import java.security.KeyException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.util.List;
import java.util.concurrent.Executor;
import javax.crypto.NoSuchPaddingException;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The keys, trust and settings that connections share. {@link SslContextBuilder} makes one. Any
 * thread may call it.
 */
public abstract class SslContext {
  /** How a client checks the host name, unless its builder was told otherwise. */
  @SuppressWarnings("ConstantField") // The name is Netty's.
  protected static final String defaultEndpointVerificationAlgorithm =
      ContextSettings.CHECK_HOST_NAME;

  final boolean startTls;
  private final AttributeMap attributes = new DefaultAttributeMap();

  protected SslContext() {
    this(false);
  }

  protected SslContext(boolean startTls) {
    this.startTls = startTls;
  }

  /**
   * {@link SslProvider#OPENSSL} if {@link OpenSsl#isAvailable it is available}, or else the JDK.
   */
  public static SslProvider defaultServerProvider() {
    return OpenSslLoader.defaultProvider();
  }

  /** The same as {@link #defaultServerProvider}. */
  public static SslProvider defaultClientProvider() {
    return OpenSslLoader.defaultProvider();
  }

  public final AttributeMap attributes() {
    return attributes;
  }

  public abstract boolean isClient();

  public final boolean isServer() {
    return !isClient();
  }

  public abstract List<String> cipherSuites();

  public abstract ApplicationProtocolNegotiator applicationProtocolNegotiator();

  public abstract SSLSessionContext sessionContext();

  public long sessionCacheSize() {
    return sessionContext().getSessionCacheSize();
  }

  /** In seconds. */
  public long sessionTimeout() {
    return sessionContext().getSessionTimeout();
  }

  /** A client's engine has no host to check a certificate against, so its handshake will fail. */
  public abstract SSLEngine newEngine(ByteBufAllocator alloc);

  /** A client checks the certificate against the host, and resumes sessions by host and port. */
  public abstract SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort);

  /**
   * Makes the handler for one connection, to go first in its pipeline. A client takes the host and
   * port from the address that its channel connects to.
   */
  public final SslHandler newHandler(ByteBufAllocator alloc) {
    return newHandler(alloc, startTls);
  }

  /**
   * The same as {@link #newHandler(ByteBufAllocator)}, with an executor for the handshake's slow
   * steps, such as a trust manager that blocks.
   */
  public SslHandler newHandler(ByteBufAllocator alloc, Executor delegatedTaskExecutor) {
    return newHandler(alloc, startTls, delegatedTaskExecutor);
  }

  /** For a subclass to adjust the handlers that have no host and no executor. */
  protected SslHandler newHandler(ByteBufAllocator alloc, boolean startTls) {
    return newHandler(alloc, startTls, ImmediateEventExecutor.INSTANCE);
  }

  /** Makes each handler that is given no host. A subclass may adjust it. */
  protected SslHandler newHandler(ByteBufAllocator alloc, boolean startTls, Executor executor) {
    var handler = new SslHandler(newEngine(alloc), startTls, executor);
    if (isClient())
      handler.engineForPeer = peer -> newEngine(alloc, peer.getHostString(), peer.getPort());
    return handler;
  }

  /**
   * Makes the handler for one connection. A client checks the server's certificate against the
   * host, sends that by SNI, and resumes sessions by host and port.
   */
  public final SslHandler newHandler(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return newHandler(alloc, peerHost, peerPort, startTls);
  }

  /**
   * The same as {@link #newHandler(ByteBufAllocator, String, int)}, with an executor for the
   * handshake's slow steps.
   */
  public SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, Executor delegatedTaskExecutor) {
    return newHandler(alloc, peerHost, peerPort, startTls, delegatedTaskExecutor);
  }

  /** For a subclass to adjust the handlers that have a host and no executor. */
  protected SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, boolean startTls) {
    return newHandler(alloc, peerHost, peerPort, startTls, ImmediateEventExecutor.INSTANCE);
  }

  /** Makes each handler that is given a host. A subclass may adjust it. */
  protected SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, boolean startTls, Executor executor) {
    return new SslHandler(newEngine(alloc, peerHost, peerPort), startTls, executor);
  }

  // For subclasses, which load their own keys. The checked exceptions are those that Netty
  // declares.

  /** Reads a PEM file. Null gives null. */
  protected static X509Certificate @Nullable [] toX509Certificates(@Nullable File file)
      throws CertificateException {
    return file == null ? null : KeyMaterial.certificates(() -> PemFile.read(file));
  }

  /** Reads PEM from a stream, which the caller closes. Null gives null. */
  protected static X509Certificate @Nullable [] toX509Certificates(@Nullable InputStream in)
      throws CertificateException {
    return in == null
        ? null
        : KeyMaterial.certificates(() -> PemFile.read(in, "The certificate stream"));
  }

  /** Reads a PKCS#8 or {@code RSA PRIVATE KEY} from a PEM file. Null gives null. */
  protected static @Nullable PrivateKey toPrivateKey(@Nullable File file, @Nullable String password)
      throws NoSuchAlgorithmException,
          NoSuchPaddingException,
          InvalidKeySpecException,
          InvalidAlgorithmParameterException,
          KeyException,
          IOException {
    return file == null ? null : KeyMaterial.privateKey(() -> PemFile.read(file), password);
  }

  /** The same from a stream, which the caller closes. */
  protected static @Nullable PrivateKey toPrivateKey(
      @Nullable InputStream in, @Nullable String password)
      throws NoSuchAlgorithmException,
          NoSuchPaddingException,
          InvalidKeySpecException,
          InvalidAlgorithmParameterException,
          KeyException,
          IOException {
    return in == null
        ? null
        : KeyMaterial.privateKey(() -> PemFile.read(in, "The key stream"), password);
  }

  /** A store in memory, with one entry named {@code key}. A null type means the JDK's default. */
  protected static KeyStore buildKeyStore(
      X509Certificate[] chain, PrivateKey key, char[] password, @Nullable String keyStoreType)
      throws NoSuchAlgorithmException, CertificateException, KeyStoreException, IOException {
    KeyStore store = KeyMaterial.emptyStore(keyStoreType);
    store.setKeyEntry("key", key, password, chain);
    return store;
  }

  /**
   * Sets the factory up with the key. If it is null, makes one of the given or default algorithm.
   */
  protected static KeyManagerFactory buildKeyManagerFactory(
      X509Certificate[] chain,
      @Nullable String algorithm,
      PrivateKey key,
      @Nullable String password,
      @Nullable KeyManagerFactory factory,
      @Nullable String keyStoreType)
      throws NoSuchAlgorithmException,
          CertificateException,
          KeyStoreException,
          IOException,
          UnrecoverableKeyException {
    char[] secret = requireNonNullElse(password, "").toCharArray();
    KeyManagerFactory keys =
        factory != null
            ? factory
            : KeyManagerFactory.getInstance(
                requireNonNullElse(algorithm, KeyManagerFactory.getDefaultAlgorithm()));
    keys.init(buildKeyStore(chain, key, secret, keyStoreType), secret);
    return keys;
  }

  /**
   * Sets the factory up to trust a PEM file's certificates. If it is null, makes the JDK's default
   * one.
   */
  protected static TrustManagerFactory buildTrustManagerFactory(
      File trusted, @Nullable TrustManagerFactory factory)
      throws NoSuchAlgorithmException, CertificateException, KeyStoreException, IOException {
    return buildTrustManagerFactory(trusted, factory, null);
  }

  /** The same, with the type of the store in memory that they are put in. */
  protected static TrustManagerFactory buildTrustManagerFactory(
      File trusted, @Nullable TrustManagerFactory factory, @Nullable String keyStoreType)
      throws NoSuchAlgorithmException, CertificateException, KeyStoreException, IOException {
    return buildTrustManagerFactory(
        KeyMaterial.certificates(() -> PemFile.read(trusted)), factory, keyStoreType);
  }

  /** Sets the factory up to trust the certificates. If it is null, makes the JDK's default one. */
  protected static TrustManagerFactory buildTrustManagerFactory(
      X509Certificate[] trusted,
      @Nullable TrustManagerFactory factory,
      @Nullable String keyStoreType)
      throws NoSuchAlgorithmException, CertificateException, KeyStoreException, IOException {
    return KeyMaterial.trusting(List.of(trusted), KeyMaterial.emptyStore(keyStoreType), factory);
  }
}

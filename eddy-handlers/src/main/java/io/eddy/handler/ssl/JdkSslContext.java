package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;
import org.jspecify.annotations.Nullable;

/** An {@link SslContext} over a JDK {@link SSLContext}. Any thread may call it. */
public class JdkSslContext extends SslContext {
  private final SSLContext context;
  private final EngineSetup setup;

  /** Gives the context's engines the safe defaults, with the check of host names among them. */
  public JdkSslContext(SSLContext context, boolean isClient, ClientAuth clientAuth) {
    this(context, isClient, null, IdentityCipherSuiteFilter.INSTANCE, null, clientAuth);
  }

  public JdkSslContext(
      SSLContext context,
      boolean isClient,
      @Nullable Iterable<String> ciphers,
      CipherSuiteFilter cipherFilter,
      @Nullable ApplicationProtocolConfig apn,
      ClientAuth clientAuth) {
    this(context, isClient, ciphers, cipherFilter, apn, clientAuth, null, false);
  }

  /** Null stands for the default: the JDK's cipher suites, no ALPN, TLS 1.2 and 1.3. */
  public JdkSslContext(
      SSLContext context,
      boolean isClient,
      @Nullable Iterable<String> ciphers,
      CipherSuiteFilter cipherFilter,
      @Nullable ApplicationProtocolConfig apn,
      ClientAuth clientAuth,
      String @Nullable [] protocols,
      boolean startTls) {
    this(context, settings(isClient, ciphers, cipherFilter, apn, clientAuth, protocols, startTls));
  }

  JdkSslContext(SSLContext context, ContextSettings settings) {
    super(settings.startTls);
    this.context = context;
    SSLEngine sample = context.createSSLEngine();
    sample.setUseClientMode(settings.client);
    setup =
        new EngineSetup(
            settings,
            Stream.of(sample.getEnabledProtocols())
                .filter(EngineSetup.CURRENT_PROTOCOLS::contains)
                .toList(),
            settings.cipherFilter.filterCipherSuites(
                settings.ciphers,
                List.of(sample.getEnabledCipherSuites()),
                Set.copyOf(List.of(sample.getSupportedCipherSuites()))));
    if (!setup.client
        && setup.alpn.selectorFailureBehavior() == SelectorFailureBehavior.CHOOSE_MY_LAST_PROTOCOL)
      throw new UnsupportedOperationException(
          "CHOOSE_MY_LAST_PROTOCOL is not supported. Use NO_ADVERTISE or FATAL_ALERT.");
    setup.apply(sample); // A wrong name should fail now, and not on each connection.
  }

  private static ContextSettings settings(
      boolean client,
      @Nullable Iterable<String> ciphers,
      CipherSuiteFilter cipherFilter,
      @Nullable ApplicationProtocolConfig alpn,
      ClientAuth clientAuth,
      String @Nullable [] protocols,
      boolean startTls) {
    var settings = new ContextSettings(client);
    settings.ciphers = ciphers == null ? null : ContextSettings.copy(ciphers);
    settings.cipherFilter = cipherFilter;
    settings.alpn = alpn;
    settings.clientAuth = requireNonNull(clientAuth, "clientAuth");
    settings.protocols = protocols == null ? null : List.of(protocols);
    settings.startTls = startTls;
    return settings;
  }

  public final SSLContext context() {
    return context;
  }

  @Override
  public final boolean isClient() {
    return setup.client;
  }

  @Override
  public final SSLSessionContext sessionContext() {
    return setup.client ? context.getClientSessionContext() : context.getServerSessionContext();
  }

  @Override
  public final List<String> cipherSuites() {
    return setup.cipherSuites();
  }

  @Override
  public final ApplicationProtocolNegotiator applicationProtocolNegotiator() {
    return setup.alpn::supportedProtocols;
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc) {
    return setup.apply(context.createSSLEngine());
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return setup.apply(context.createSSLEngine(peerHost, peerPort));
  }
}

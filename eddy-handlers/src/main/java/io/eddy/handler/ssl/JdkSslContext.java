package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.ssl.ApplicationProtocolConfig.Protocol;
import io.eddy.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSessionContext;
import org.jspecify.annotations.Nullable;

/** An {@link SslContext} over a JDK {@link SSLContext}. Any thread may call it. */
public class JdkSslContext extends SslContext {
  /** A name such as a container's, which the JDK by itself leaves out of SNI. Not a number. */
  private static final Pattern SINGLE_LABEL =
      Pattern.compile("(?!\\d+$)\\p{Alnum}([\\p{Alnum}-]{0,61}\\p{Alnum})?");

  static final String CHECK_HOST_NAME = "HTTPS";

  private final SSLContext context;
  private final boolean client;
  private final ClientAuth clientAuth;
  private final ApplicationProtocolConfig alpn;
  private final String[] protocols;
  private final String[] ciphers;

  // The builder sets these before it publishes the context.
  @Nullable String endpointIdentification = CHECK_HOST_NAME;
  List<SNIServerName> serverNames = List.of();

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
    super(startTls);
    this.context = context;
    this.clientAuth = requireNonNull(clientAuth, "clientAuth");
    client = isClient;
    alpn = apn == null ? ApplicationProtocolConfig.DISABLED : apn;
    if (alpn.protocol() == Protocol.NPN
        || (!client
            && alpn.selectorFailureBehavior() == SelectorFailureBehavior.CHOOSE_MY_LAST_PROTOCOL)) {
      throw new UnsupportedOperationException(
          "NPN and CHOOSE_MY_LAST_PROTOCOL are not supported. Use ALPN, with NO_ADVERTISE or FATAL_ALERT.");
    }
    SSLEngine sample = context.createSSLEngine();
    sample.setUseClientMode(client);
    this.protocols =
        protocols != null
            ? protocols.clone()
            : Stream.of(sample.getEnabledProtocols())
                .filter(Set.of(SslProtocols.TLS_v1_2, SslProtocols.TLS_v1_3)::contains)
                .toArray(String[]::new);
    this.ciphers =
        cipherFilter.filterCipherSuites(
            ciphers,
            List.of(sample.getEnabledCipherSuites()),
            Set.copyOf(List.of(sample.getSupportedCipherSuites())));
    // A wrong name should fail now, and not on each connection.
    sample.setEnabledProtocols(this.protocols);
    sample.setEnabledCipherSuites(this.ciphers);
    if (this.protocols.length == 0 || this.ciphers.length == 0)
      throw new IllegalArgumentException("No TLS version or no cipher suite is left enabled");
  }

  public final SSLContext context() {
    return context;
  }

  @Override
  public final boolean isClient() {
    return client;
  }

  @Override
  public final SSLSessionContext sessionContext() {
    return client ? context.getClientSessionContext() : context.getServerSessionContext();
  }

  @Override
  public final List<String> cipherSuites() {
    return List.of(ciphers);
  }

  @Override
  public final ApplicationProtocolNegotiator applicationProtocolNegotiator() {
    return alpn::supportedProtocols;
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc) {
    return configure(context.createSSLEngine());
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return configure(context.createSSLEngine(peerHost, peerPort));
  }

  private SSLEngine configure(SSLEngine engine) {
    engine.setUseClientMode(client);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setProtocols(protocols);
    parameters.setCipherSuites(ciphers);
    if (client) {
      parameters.setEndpointIdentificationAlgorithm(endpointIdentification);
      parameters.setApplicationProtocols(alpn.supportedProtocols().toArray(String[]::new));
      String host = engine.getPeerHost();
      if (!serverNames.isEmpty()) parameters.setServerNames(serverNames);
      else if (host != null && SINGLE_LABEL.matcher(host).matches())
        parameters.setServerNames(List.of(new SNIHostName(host)));
    } else {
      if (clientAuth == ClientAuth.REQUIRE) parameters.setNeedClientAuth(true);
      if (clientAuth == ClientAuth.OPTIONAL) parameters.setWantClientAuth(true);
      if (alpn.protocol() != Protocol.NONE)
        engine.setHandshakeApplicationProtocolSelector((_, offered) -> select(offered));
    }
    engine.setSSLParameters(parameters);
    return engine;
  }

  /** To the engine, null means an alert, and the empty string no protocol. */
  private @Nullable String select(List<String> offered) {
    for (String protocol : alpn.supportedProtocols()) {
      if (offered.contains(protocol)) return protocol;
    }
    return alpn.selectorFailureBehavior() == SelectorFailureBehavior.FATAL_ALERT ? null : "";
  }
}

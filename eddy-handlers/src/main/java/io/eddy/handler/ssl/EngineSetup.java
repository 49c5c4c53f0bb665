package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNullElse;

import io.eddy.handler.ssl.ApplicationProtocolConfig.Protocol;
import io.eddy.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** How a context sets up each new engine, whichever provider has made it. Immutable. */
final class EngineSetup {
  static final List<String> CURRENT_PROTOCOLS =
      List.of(SslProtocols.TLS_v1_3, SslProtocols.TLS_v1_2);

  /** A name such as a container's, which an engine by itself leaves out of SNI. Not a number. */
  private static final Pattern SINGLE_LABEL =
      Pattern.compile("(?!\\d+$)\\p{Alnum}([\\p{Alnum}-]{0,61}\\p{Alnum})?");

  final boolean client;
  final boolean startTls;
  final ApplicationProtocolConfig alpn;
  private final ClientAuth clientAuth;
  private final String[] protocols;
  private final String[] ciphers;
  private final @Nullable String endpointIdentification;
  private final List<SNIServerName> serverNames;

  EngineSetup(ContextSettings settings, List<String> defaultProtocols, String[] ciphers) {
    client = settings.client;
    startTls = settings.startTls;
    alpn = requireNonNullElse(settings.alpn, ApplicationProtocolConfig.DISABLED);
    clientAuth = settings.clientAuth;
    protocols = requireNonNullElse(settings.protocols, defaultProtocols).toArray(String[]::new);
    this.ciphers = ciphers;
    endpointIdentification = settings.endpointIdentification;
    serverNames = List.copyOf(settings.serverNames);
    if (alpn.protocol() == Protocol.NPN)
      throw new UnsupportedOperationException("NPN is not supported. Use ALPN.");
    if (protocols.length == 0 || ciphers.length == 0)
      throw new IllegalArgumentException("No TLS version or no cipher suite is left enabled");
  }

  List<String> cipherSuites() {
    return List.of(ciphers);
  }

  SSLEngine apply(SSLEngine engine) {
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

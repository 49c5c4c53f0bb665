package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.TestStream;
import java.security.Principal;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What managers and frameworks see of a handshake. */
class SessionTest {
  private static SslContextBuilder mutualServer(Trust trust) {
    return SslContextBuilder.forServer(new Keys(_ -> "server"))
        .trustManager(trust)
        .clientAuth(ClientAuth.REQUIRE);
  }

  private static void change(SslHandler handler, Consumer<SSLParameters> change) {
    SSLParameters parameters = handler.engine().getSSLParameters();
    change.accept(parameters);
    handler.engine().setSSLParameters(parameters);
  }

  @ParameterizedTest
  @CsvSource({
    "TLSv1.3, TLS_CHACHA20_POLY1305_SHA256, UNKNOWN",
    "TLSv1.2, TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, ECDHE_ECDSA"
  })
  void bothSessionsTellTheTruthEvenAfterTheClose(String protocol, String suite, String authType)
      throws Exception {
    var ofServer = new Trust();
    var ofClient = new Trust();
    var client = Pki.client().trustManager(ofServer).keyManager(new Keys(_ -> "rsa"));
    long start = System.currentTimeMillis();
    SSLSession atClient;
    SSLSession atServer;
    try (Pair pair = Pair.of(client.ciphers(List.of(suite)), mutualServer(ofClient))) {
      atClient = Pair.engine(pair.client).getSession();
      atServer = Pair.engine(pair.server).getSession();
      assertThat(Pair.engine(pair.client).getHandshakeSession()).isNull();
      assertThat(Pair.engine(pair.client).getApplicationProtocol()).isEmpty();
    }
    assertThat(ofServer.calls).containsExactly(authType + " 2");
    assertThat(ofClient.calls).containsExactly("RSA 2");
    for (SSLSession session : List.of(atClient, atServer)) {
      assertThat(session.getProtocol()).isEqualTo(protocol);
      assertThat(session.getCipherSuite()).isEqualTo(suite);
      assertThat(session.getCreationTime()).isBetween(start, System.currentTimeMillis());
      assertThat(((ExtendedSSLSession) session).getRequestedServerNames())
          .containsExactly(new SNIHostName("localhost"));
      assertThat(((ExtendedSSLSession) session).getPeerSupportedSignatureAlgorithms())
          .contains("SHA256withECDSA", "RSASSA-PSS");
    }
    assertThat(atClient.getPeerHost() + ":" + atClient.getPeerPort()).isEqualTo("localhost:1");
    assertThat(atClient.getId()).isNotEmpty();
    assertThat(atClient.getPeerCertificates())
        .hasSize(2)
        .isEqualTo(atServer.getLocalCertificates());
    assertThat(atServer.getPeerCertificates())
        .hasSize(2)
        .isEqualTo(atClient.getLocalCertificates());
    assertThat(atClient.getLocalPrincipal().getName()).isEqualTo("CN=rsa");
    assertThat(atClient.getPeerPrincipal().getName()).isEqualTo("CN=server");
  }

  @Test
  void aSideThatShowedNoCertificateHasNone() throws Exception {
    var client = Pki.client().keyManager(new Keys(_ -> "rsa"));
    assertThat(client.build().newEngine(ALLOC).getSession().getCipherSuite())
        .isEqualTo("SSL_NULL_WITH_NULL_NULL");
    try (Pair pair = Pair.of(client, Pki.server("server"))) {
      assertThat(Pair.engine(pair.client).getSession().getLocalCertificates()).isNull();
      assertThatThrownBy(Pair.engine(pair.server).getSession()::getPeerCertificates)
          .isInstanceOf(SSLPeerUnverifiedException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aResumedSessionKeepsBothChainsAndIsNotJudgedAgain(String protocol) throws Exception {
    var trust = new Trust();
    SslContext client =
        Pki.client()
            .protocols(protocol)
            .trustManager(trust)
            .keyManager(new Keys(_ -> "rsa"))
            .build();
    SslContext server = mutualServer(trust).build();
    SSLSession last = null;
    for (int i = 0; i < 3; i++) {
      try (Pair pair = Pair.of(client, server)) {
        last = Pair.engine(pair.client).getSession();
        assertThat(last.getPeerCertificates()).hasSize(2);
        assertThat(last.getLocalPrincipal().getName()).isEqualTo("CN=rsa");
        assertThat(Pair.engine(pair.server).getSession().getPeerCertificates()).hasSize(2);
      }
    }
    assertThat(trust.calls).as("one for each side").hasSize(2);
    try (var _ =
        new Pair(client.newHandler(ALLOC, "localhost", 2), server.newHandler(ALLOC)).exchange()) {
      assertThat(trust.calls).as("another port is another server").hasSize(4);
    }
  }

  @Test
  void anInvalidatedSessionIsNotResumed() throws Exception {
    var trust = new Trust();
    SslContext client = Pki.client().protocols("TLSv1.2").trustManager(trust).build();
    SslContext server = Pki.server("server").build();
    for (int i = 0; i < 2; i++) {
      try (Pair pair = Pair.of(client, server)) {
        Pair.engine(pair.client).getSession().invalidate();
      }
    }
    assertThat(trust.calls).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aSessionWithFewerChecksDoesNotPassForOneWithMore(String protocol) throws Exception {
    SslContext client = Pki.client().protocols(protocol).build();
    SslContext server = Pki.server("server").trustManager(Pki.file("ca.crt")).build();
    Pair.of(client, server).close();
    SslHandler demanding = server.newHandler(ALLOC);
    demanding.engine().setNeedClientAuth(true);
    try (var pair = new Pair(client.newHandler(ALLOC, "localhost", 1), demanding)) {
      assertThat(pair.exchange().atServer.handshake.cause())
          .isInstanceOf(SSLHandshakeException.class);
    }

    SslContext misnamed = Pki.server("other").build();
    SslHandler careless = client.newHandler(ALLOC, "localhost", 1);
    change(careless, parameters -> parameters.setEndpointIdentificationAlgorithm(""));
    try (var pair = new Pair(careless, misnamed.newHandler(ALLOC))) {
      assertThat(pair.exchange().atClient.handshake.cause()).isNull();
    }
    try (Pair pair = Pair.of(client, misnamed)) {
      assertThat(pair.atClient.handshake.cause()).hasMessageContaining("does not match");
    }
  }

  @Test
  void theNameIsCheckedForAPlainTrustManager() throws Exception {
    try (Pair wrong = Pair.of(Pki.client().trustManager(new Trust()), Pki.server("other"));
        Pair right = Pair.of(Pki.client().trustManager(new Trust()), Pki.server("ed"))) {
      assertThat(wrong.atClient.handshake.cause())
          .hasMessageContaining("does not match the host name localhost");
      assertThat(right.atClient.handshake.cause()).isNull();
    }
  }

  @Test
  void aTrustManagersRefusalIsTheCause() throws Exception {
    var refusal = new CertificateException("not pinned");
    var trust = new Trust();
    trust.action =
        () -> {
          throw refusal;
        };
    try (Pair pair = Pair.of(Pki.client().keyManager(new Keys(_ -> "rsa")), mutualServer(trust))) {
      assertThat(pair.atServer.handshake.cause())
          .isInstanceOf(SSLHandshakeException.class)
          .hasMessageContaining("not pinned")
          .hasCause(refusal);
      assertThat(pair.atClient.close.cause()).isInstanceOf(SSLHandshakeException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aKeyManagerChoosesByTheRequestedName(String protocol) throws Exception {
    var keys =
        new Keys(engine ->
            ((ExtendedSSLSession) engine.getHandshakeSession())
                    .getRequestedServerNames()
                    .contains(new SNIHostName("a.example.com"))
                ? "other"
                : "rsa");
    SslContext server = SslContextBuilder.forServer(keys).build();
    SslContext client = Pki.client().protocols(protocol).build();
    for (String host : List.of("a.example.com", "localhost")) {
      try (var pair = new Pair(client.newHandler(ALLOC, host, 1), server.newHandler(ALLOC))) {
        assertThat(pair.exchange().atClient.handshake.cause()).isNull();
      }
    }
  }

  @Test
  void aClientsKeyManagerIsToldWhomTheServerTrusts() throws Exception {
    List<Principal> told = new ArrayList<>();
    var keys =
        new Keys(_ -> "server") {
          @Override
          public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine e) {
            told.addAll(List.of(issuers));
            return super.chooseEngineClientAlias(types, issuers, e);
          }
        };
    try (Pair pair = Pair.of(Pki.client().keyManager(keys), mutualServer(new Trust()))) {
      assertThat(pair.atServer.handshake.cause()).isNull();
      assertThat(told).containsOnly(Keys.authority().getSubjectX500Principal());
    }
  }

  @Test
  void anEnginesOwnParametersCount() throws Exception {
    SslContext clients = Pki.client().build();
    SslContext servers = Pki.server("rsa").build();
    List<Consumer<SSLParameters>> refusals =
        List.of(
            server -> server.setSNIMatchers(List.of(SNIHostName.createSNIMatcher("elsewhere"))),
            server -> server.setProtocols(new String[] {"TLSv1.2"}),
            server -> server.setNamedGroups(new String[] {"unheard-of", "secp384r1"}),
            server -> server.setSignatureSchemes(new String[] {"ed25519"}),
            server -> server.setCipherSuites(new String[] {"TLS_AES_256_GCM_SHA384"}),
            server -> server.setApplicationProtocols(new String[] {"h2"}),
            server -> server.setSNIMatchers(List.of(SNIHostName.createSNIMatcher("localhost"))));
    for (Consumer<SSLParameters> setting : refusals) {
      SslHandler client = clients.newHandler(ALLOC, "localhost", refusals.indexOf(setting));
      change(
          client,
          parameters -> {
            parameters.setCipherSuites(new String[] {"TLS_AES_128_GCM_SHA256"});
            parameters.setNamedGroups(new String[] {"x25519", "secp256r1"});
            parameters.setApplicationProtocols(new String[] {"mqtt"});
          });
      SslHandler server = servers.newHandler(ALLOC);
      change(server, setting);
      try (var pair = new Pair(client, server)) {
        assertThat(pair.exchange().atServer.handshake.isSuccess())
            .as("setting %d", refusals.indexOf(setting))
            .isEqualTo(setting == refusals.getLast());
      }
    }
  }

  @Test
  void newParametersLeaveTheNameCheckOn() throws Exception {
    SslHandler client = Pki.client().build().newHandler(ALLOC, "localhost", 1);
    client.engine().setSSLParameters(new SSLParameters());
    try (var pair = new Pair(client, Pki.server("other").build().newHandler(ALLOC))) {
      assertThat(pair.exchange().atClient.handshake.cause()).hasMessageContaining("does not match");
    }
  }

  @Test
  void aPkixKeyManagerOffersAChainThatIsSignedWithRsaToTheJdk() throws Exception {
    var identity = new SelfSignedCertificate("localhost");
    identity.delete();
    var keys =
        SslContext.buildKeyManagerFactory(
            new X509Certificate[] {identity.cert()}, "PKIX", identity.key(), "", null, "JKS");
    var client = Pki.client().sslProvider(SslProvider.JDK).protocols("TLSv1.3");
    try (Pair pair =
        Pair.of(client.trustManager(identity.cert()), SslContextBuilder.forServer(keys))) {
      assertThat(pair.atServer.handshake.cause()).isNull();
    }
  }

  @Test
  void anUnknownNameFailsTheBuild() {
    assertThatThrownBy(Pki.client().ciphers(List.of("TLS_ROT13"))::build)
        .isInstanceOf(OpenSsl.isAvailable() ? SSLException.class : IllegalArgumentException.class)
        .hasMessageContaining("TLS_ROT13");
    assertThatThrownBy(Pki.client().protocols("TLSv9")::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("TLSv9");
  }

  @Test
  void aReplacedCertificateServesNewConnectionsAndLeavesOpenOnesAlone() throws Exception {
    SslContext client = Pki.client().build();
    var server = new ReplaceableSslContext(Pki.server("server").build());
    try (Pair old = Pair.of(client, server)) {
      server.replace(Pki.server("rsa").build());
      try (Pair fresh = Pair.of(client, server)) {
        assertThat(Pair.engine(fresh.client).getSession().getPeerPrincipal().getName())
            .isEqualTo("CN=rsa");
      }
      old.server.writeAndFlush(TestStream.buffer(0, 10));
      assertThat(old.exchange().atClient.received()).isEqualTo(10);
    }
    assertThatThrownBy(() -> server.replace(client)).hasMessageContaining("same side");
  }
}

package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelFuture;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Logs;
import io.eddy.testkit.TestStream;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.ReferenceCountUtil;
import java.security.SecureRandom;
import java.security.Security;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only this provider has. The tests of eddy-handlers, which run here too, cover the rest. */
class OpenSslFeaturesTest {
  @Test
  void itIsTheDefaultUnlessASettingNeedsTheJdk() throws Exception {
    assertThat(OpenSsl.unavailabilityCause()).isNull();
    assertThat(OpenSsl.versionString())
        .startsWith("OpenSSL " + System.getProperty("eddy.libssl", ""));
    assertThat(Pki.server("server").build()).isInstanceOf(OpenSslServerContext.class);
    assertThat(Pki.client().build().newEngine(ALLOC)).isInstanceOf(OpenSslEngine.class);
    assertThat(Pki.client().secureRandom(new SecureRandom()).build())
        .isInstanceOf(JdkSslContext.class);
    var jsse = Pki.client().sslContextProvider(Security.getProvider("SunJSSE"));
    assertThat(jsse.build()).isInstanceOf(JdkSslContext.class);
    assertThatThrownBy(jsse.sslProvider(SslProvider.OPENSSL)::build).hasMessageContaining("JDK");
  }

  @Test
  void aChainThatIsSignedWithSha1StillServes() throws Exception {
    Pki.run(
        "x509 -req -in rsa.csr -out sha1.crt -CA ca.crt -CAkey ca.key -copy_extensions copy -sha1");
    var server = SslContextBuilder.forServer(Pki.file("sha1.crt"), Pki.file("rsa.key"));
    try (Pair pair =
        Pair.of(Pki.client().sslProvider(SslProvider.JDK).protocols("TLSv1.2"), server)) {
      assertThat(pair.atClient.handshake.cause()).isNull();
    }
  }

  static final class Choice {
    public static void main(String[] args) throws SSLException {
      for (int i = 0; i < 2; i++)
        System.out.println(SslContextBuilder.forClient().build().getClass().getSimpleName());
      try {
        SslContextBuilder.forClient().sslProvider(SslProvider.OPENSSL).build();
      } catch (SSLException refused) {
        System.out.println("named: " + refused.getMessage());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', needs the JVM flag --enable-native-access=ALL-UNNAMED",
    "/no/such/libssl.so, /no/such/libssl.so cannot be loaded",
    "libm.so.6, libm.so.6 is not the libssl of OpenSSL 3.0 or later"
  })
  void withoutTheLibraryTheDefaultFallsBackInOneLineAndANamedProviderFails(
      String library, String reason) throws Exception {
    List<String> flags = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
    if (!library.isEmpty())
      flags.addAll(
          List.of("--enable-native-access=ALL-UNNAMED", "-Dio.eddy.openssl.library=" + library));
    String output = ChildJvm.run(Choice.class, flags).output();
    assertThat(output).contains("JdkSslContext\nJdkSslContext\n").doesNotContain("WARNING");
    assertThat(output.lines().filter(line -> line.contains(reason)))
        .satisfiesExactly(
            log -> assertThat(log).contains("falls back"),
            named -> assertThat(named).startsWith("named: "));
  }

  @Test
  void aSwitchTurnsTheDefaultOff() throws Exception {
    System.setProperty("io.eddy.openssl", "false");
    try {
      assertThat(OpenSsl.unavailabilityCause()).hasMessageContaining("io.eddy.openssl=false");
      assertThat(Pki.client().build()).isInstanceOf(JdkSslContext.class);
      assertThat(Pki.client().sslProvider(SslProvider.OPENSSL).build())
          .isInstanceOf(OpenSslContext.class);
    } finally {
      System.clearProperty("io.eddy.openssl");
    }
  }

  @Test
  void aReleasedContextIsFreedWithItsLastConnection() throws Exception {
    SslContext server = Pki.server("server").sslProvider(SslProvider.OPENSSL_REFCNT).build();
    SslHandler made = server.newHandler(ALLOC);
    assertThat(ReferenceCountUtil.release(server)).isTrue();
    try (var pair = new Pair(Pki.client().build().newHandler(ALLOC, "localhost", 1), made)) {
      pair.client.writeAndFlush(TestStream.buffer(0, 10));
      assertThat(pair.exchange().atServer.received()).isEqualTo(10);
    }
    assertThat(ReferenceCountUtil.refCnt(made.engine())).isZero();
    assertThatThrownBy(() -> server.newHandler(ALLOC))
        .isInstanceOf(IllegalReferenceCountException.class);
    server.sessionContext().setSessionTimeout(5);
    assertThat(server.sessionTimeout()).isEqualTo(5);
  }

  @Test
  void cipherSuitesMayHaveOpenSslsNames() throws Exception {
    var client =
        Pki.client()
            .ciphers(
                List.of("ECDHE-ECDSA-CHACHA20-POLY1305", "X"), SupportedCipherSuiteFilter.INSTANCE);
    try (Pair pair = Pair.of(client, Pki.server("server"))) {
      assertThat(Pair.engine(pair.server).getSession().getCipherSuite())
          .isEqualTo("TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256");
    }
  }

  private static String group(SslContextBuilder client) throws SSLException {
    try (Pair pair = Pair.of(client, Pki.server("server"))) {
      assertThat(pair.atServer.handshake.cause()).isNull();
      return ((OpenSslSession) Pair.engine(pair.server).getSession()).getNamedGroup();
    }
  }

  @Test
  void theKeyExchangeIsPostQuantumWhereTheLibraryHasThat() throws Exception {
    boolean has = OpenSsl.version() >= 0x3050_0000;
    // A system's openssl.cnf may change the default, but the library that the build names has none.
    if (has && System.getProperty("eddy.libssl") != null)
      assertThat(group(Pki.client())).isEqualTo("X25519MLKEM768");
    String[] asked = {"X25519MLKEM768", "P-384"};
    assertThat(group(Pki.client().option(OpenSslContextOption.GROUPS, asked)))
        .isEqualTo(has ? "X25519MLKEM768" : "secp384r1");
    assertThatThrownBy(
            Pki.client().option(OpenSslContextOption.GROUPS, new String[] {"none"})::build)
        .hasMessageContaining("none of the groups [none]");
  }

  private static OpenSslSessionTicketKey key(int seed) {
    byte[] bytes = new byte[16];
    Arrays.fill(bytes, (byte) seed);
    return new OpenSslSessionTicketKey(bytes, bytes, bytes);
  }

  private static SslContext server(SslContextBuilder builder, OpenSslSessionTicketKey... keys)
      throws SSLException {
    var context = (OpenSslServerContext) builder.build();
    context.sessionContext().setTicketKeys(keys);
    return context;
  }

  private static boolean resumes(SslContext client, Trust trust, SslContext server) {
    trust.calls.clear();
    try (Pair pair = Pair.of(client, server)) {
      assertThat(pair.atServer.handshake.cause()).isNull();
      return trust.calls.isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"TLSv1.2, OPENSSL", "TLSv1.3, OPENSSL", "TLSv1.3, JDK"})
  void serversWithTheSameKeysResumeEachOthersSessions(String protocol, SslProvider provider)
      throws Exception {
    var trust = new Trust();
    SslContext client =
        Pki.client().sslProvider(provider).protocols(protocol).trustManager(trust).build();
    SslContextBuilder builder = Pki.server("server");
    assertThat(resumes(client, trust, server(builder, key(1)))).isFalse();
    assertThat(resumes(client, trust, server(builder, key(1)))).isTrue();
    assertThat(resumes(client, trust, server(builder, key(2), key(1)))).as("an older key").isTrue();
    assertThat(resumes(client, trust, server(builder, key(2)))).as("a renewed ticket").isTrue();
    assertThat(resumes(client, trust, server(builder, key(3)))).isFalse();
    assertThat(resumes(client, trust, server(builder))).isFalse();
    assertThat(resumes(client, trust, server(builder))).as("keys of their own").isFalse();
  }

  @Test
  void sharedKeysDoNotCarryAClientToAServerThatTrustsOthers() throws Exception {
    SslContext client = Pki.client().keyManager(new Keys(_ -> "rsa")).build();
    SslContextBuilder builder = Pki.server("server").clientAuth(ClientAuth.REQUIRE);
    try (Pair first = Pair.of(client, server(builder.trustManager(Pki.file("ca.crt")), key(1)));
        Pair second =
            Pair.of(client, server(builder.trustManager(Pki.file("other.crt")), key(1)))) {
      assertThat(first.atServer.handshake.cause()).isNull();
      assertThat(second.atServer.handshake.cause()).hasMessageContaining("not signed by a trusted");
    }
  }

  @Test
  void aClientsExpiredCertificateIsJudgedAgainAndNotResumed() throws Exception {
    var trust = new Trust();
    SslContext server =
        Pki.server("server").clientAuth(ClientAuth.REQUIRE).trustManager(trust).build();
    for (String name : List.of("rsa", "expired")) {
      try (var _ = new Logs()) {
        SslContext client = Pki.client().keyManager(new Keys(_ -> name)).build();
        assertThat(resumes(client, trust, server)).isFalse();
        assertThat(resumes(client, trust, server)).isEqualTo(name.equals("rsa"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"TLSv1.2, true", "TLSv1.3, true", "TLSv1.2, false", "TLSv1.3, false"})
  void onlyAClientNeedsItsCacheToResume(String protocol, boolean atClient) throws Exception {
    var trust = new Trust();
    var client = (OpenSslContext) Pki.client().protocols(protocol).trustManager(trust).build();
    var server = (OpenSslContext) Pki.server("server").build();
    (atClient ? client : server).sessionContext().setSessionCacheEnabled(false);
    assertThat(List.of(resumes(client, trust, server), resumes(client, trust, server)))
        .containsExactly(false, !atClient);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aClientIsJudgedAgainIfTheTrustManagerHasMarkedItsSession(String protocol) throws Exception {
    var trust = new Trust();
    SslContext client = Pki.client().protocols(protocol).keyManager(new Keys(_ -> "rsa")).build();
    SslContext servers =
        Pki.server("server").clientAuth(ClientAuth.REQUIRE).trustManager(trust).build();
    for (int i = 0; i < 2; i++) {
      SslHandler server = servers.newHandler(ALLOC);
      trust.action = () -> server.engine().getHandshakeSession().putValue("role", "admin");
      new Pair(client.newHandler(ALLOC, "localhost", 1), server).exchange().close();
      assertThat(server.engine().getSession().getValue("role")).isEqualTo("admin");
    }
  }

  /** Returns a client that has the first record of a ticket, and gives the rest to the consumer. */
  private static Pair inTheMiddleOfATicket(Consumer<byte[]> rest) throws SSLException {
    // The client's chain makes the ticket longer than the server's records.
    SslHandler server =
        Pki.server("server")
            .clientAuth(ClientAuth.REQUIRE)
            .trustManager(new Trust())
            .build()
            .newHandler(ALLOC);
    SSLParameters parameters = server.engine().getSSLParameters();
    parameters.setMaximumPacketSize(512);
    server.engine().setSSLParameters(parameters);
    SslContext client = Pki.client().keyManager(new Keys(_ -> "rsa")).build();
    var pair = new Pair(client.newHandler(ALLOC, "localhost", 1), server);
    pair.deliver(Pair.sentBy(pair.client), pair.server);
    pair.deliver(Pair.sentBy(pair.server), pair.client);
    pair.deliver(Pair.sentBy(pair.client), pair.server);
    byte[] ticket = Pair.sentBy(pair.server);
    pair.deliver(Arrays.copyOf(ticket, 600), pair.client);
    rest.accept(Arrays.copyOfRange(ticket, 600, ticket.length));
    return pair;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriteWaitsForTheRestOfAMessageButNotForEver(boolean comes) throws Exception {
    List<byte[]> rest = new ArrayList<>();
    try (Pair pair = inTheMiddleOfATicket(rest::add)) {
      ChannelFuture write = pair.client.writeAndFlush(TestStream.buffer(0, 10));
      if (comes) pair.deliver(rest.getFirst(), pair.client);
      pair.client.advanceTimeBy(10, SECONDS);
      assertThat(pair.exchange().atServer.received()).isEqualTo(comes ? 10 : 0);
      assertThat(write.cause() instanceof SslHandshakeTimeoutException).isEqualTo(!comes);
    }
  }

  @Test
  void aClientKeepsNoMoreSessionsThanItsLimit() throws Exception {
    SslContext client = Pki.client().sessionCacheSize(3).build();
    SslContext server = Pki.server("server").build();
    for (int port = 1; port < 6; port++)
      new Pair(client.newHandler(ALLOC, "localhost", port), server.newHandler(ALLOC))
          .exchange()
          .close();
    var sessions = client.sessionContext();
    assertThat(Collections.list(sessions.getIds()))
        .extracting(id -> sessions.getSession(id).getPeerPort())
        .containsExactly(3, 4, 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aStapledResponseReachesAClientThatAsks(String protocol) throws Exception {
    byte[] response = Ocsp.response();
    SslContext servers = Pki.server("server").enableOcsp(true).build();
    for (boolean stapled : new boolean[] {true, false}) {
      SslHandler server = servers.newHandler(ALLOC);
      if (stapled) ((OpenSslEngine) server.engine()).setOcspResponse(response);
      SslHandler client =
          Pki.client()
              .protocols(protocol)
              .enableOcsp(true)
              .build()
              .newHandler(ALLOC, "localhost", 1);
      try (var pair = new Pair(client, server)) {
        assertThat(pair.exchange().atClient.handshake.cause()).isNull();
        assertThat(((OpenSslEngine) client.engine()).getOcspResponse())
            .isEqualTo(stapled ? response : null);
      }
    }
    var plain = (OpenSslEngine) Pki.server("server").build().newEngine(ALLOC);
    assertThatThrownBy(() -> plain.setOcspResponse(response)).hasMessageContaining("enableOcsp");
  }
}

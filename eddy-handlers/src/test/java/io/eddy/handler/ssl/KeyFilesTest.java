package io.eddy.handler.ssl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.handler.ssl.util.SelfSignedCertificate;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.KeyException;
import java.security.cert.CertificateException;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFilesTest {
  private static void assertServes(SslContextBuilder server) throws SSLException {
    try (Pair pair = Pair.of(Pki.client(), server)) {
      assertThat(pair.atClient.handshake.cause()).isNull();
    }
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static String text(String name) throws IOException {
    return Files.readString(Pki.file(name).toPath());
  }

  @ParameterizedTest
  @CsvSource({
    "rsa, pkey",
    "rsa, pkey -traditional",
    "server, pkey -traditional",
    "ed, pkey",
    "rsa, pkey -aes256 -passout pass:secret",
    "server, pkey -aes128 -passout pass:secret"
  })
  void readsTheKeysThatOpensslWrites(String name, String conversion) throws Exception {
    Pki.run(conversion + " -in " + name + ".key -out converted.key");
    assertServes(
        SslContextBuilder.forServer(Pki.file(name + ".crt"), Pki.file("converted.key"), "secret"));
  }

  @Test
  void readsOneUntidyFileWithKeyAndChain() throws Exception {
    String all =
        ("\ufeffBag Attributes\n"
                + text("server.key")
                + text("server.crt").strip()
                + text("ca.crt"))
            .replace("\n", " \r\n  ");
    assertServes(SslContextBuilder.forServer(stream(all), stream(all)));
  }

  @Test
  void readsPkcs12() throws Exception {
    Pki.run("pkcs12 -export -in rsa.crt -inkey rsa.key -out rsa.p12 -passout pass:secret");
    assertServes(SslContextBuilder.forServerPkcs12(Pki.file("rsa.p12"), "secret"));
    assertThatThrownBy(() -> SslContextBuilder.forServerPkcs12(Pki.file("rsa.p12"), "wrong"))
        .hasMessageContainingAll("rsa.p12", "password");
  }

  @ParameterizedTest
  @CsvSource({
    "server.crt, other.key, does not match the certificate CN=server",
    "server.crt, rsa.key, does not match the certificate CN=server",
    "server.crt, server.crt, 'server.crt has no private key, only [CERTIFICATE]'",
    "server.key, server.crt, 'server.key has no certificate, only [PRIVATE KEY]'",
    "server.crt, absent.key, absent.key (No such file"
  })
  void namesWhatIsWrongWithAFile(String chain, String key, String reason) {
    File chainFile = Pki.file(chain);
    assertThatThrownBy(() -> SslContextBuilder.forServer(chainFile, Pki.file(key)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void namesAMissingOrWrongPassword() throws Exception {
    Pki.run("pkey -aes256 -passout pass:secret -in server.key -out locked.key");
    File chain = Pki.file("server.crt");
    assertThatThrownBy(() -> SslContextBuilder.forServer(chain, Pki.file("locked.key")))
        .hasMessageContaining("no password");
    assertThatThrownBy(() -> SslContextBuilder.forServer(chain, Pki.file("locked.key"), "wrong"))
        .hasMessageContaining("password is wrong");
  }

  @Test
  void neverSkipsADamagedCertificate() throws Exception {
    String sound = text("ca.crt");
    assertThatThrownBy(() -> Pki.client().trustManager(stream(sound + sound.substring(0, 200))))
        .hasMessageContaining("cut short");
  }

  @Test
  void aSelfSignedCertificateServesLocalhost() throws Exception {
    var own = new SelfSignedCertificate("localhost", "EC", 256);
    try (Pair pair =
        Pair.of(
            SslContextBuilder.forClient().trustManager(own.cert()),
            SslContextBuilder.forServer(own.certificate(), own.privateKey()))) {
      assertThat(pair.atClient.handshake.cause()).isNull();
      assertThat(pair.server.pipeline().get(SslHandler.class).engine().getEnabledProtocols())
          .containsExactlyInAnyOrder("TLSv1.2", "TLSv1.3");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "brainpoolP256r1, The JDK cannot sign with this EC private key",
    "secp256k1, The JDK cannot sign with this EC private key",
    "prime256v1 -param_enc explicit, the JDK does not support"
  })
  void aSoundKeyThatTheJdkCannotUseIsNotCalledAMismatch(String curve, String reason)
      throws Exception {
    Pki.run("ecparam -genkey -out rare.key -name " + curve);
    Pki.run("req -x509 -subj /CN=localhost -key rare.key -out rare.crt");
    assertThatThrownBy(() -> Pki.server("rare"))
        .hasMessageContaining(reason)
        .hasMessageNotContaining("does not match");
  }

  @Test
  void aKeyOfAnotherKindIsAMismatch() throws Exception {
    var rsa = SslContext.toPrivateKey(Pki.file("rsa.key"), null);
    var chain = SslContext.toX509Certificates(Pki.file("server.crt"));
    assertThatThrownBy(() -> SslContextBuilder.forServer(rsa, chain))
        .hasMessageContaining("does not match");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rsa", "server", "ed"})
  void aSubclassCanLoadKeysAndTrust(String name) throws Exception {
    Pki.run("pkey -aes256 -passout pass:secret -in " + name + ".key -out locked.key");
    var key = SslContext.toPrivateKey(Pki.file("locked.key"), "secret");
    var chain = SslContext.toX509Certificates(stream(text(name + ".crt")));
    var keys = SslContext.buildKeyManagerFactory(chain, null, key, null, null, null);
    var trust = SslContext.buildTrustManagerFactory(Pki.file("ca.crt"), null);
    try (Pair pair =
        Pair.of(
            SslContextBuilder.forClient().trustManager(trust), SslContextBuilder.forServer(keys))) {
      assertThat(pair.atClient.handshake.cause()).isNull();
    }
    assertThatThrownBy(() -> SslContext.toPrivateKey(Pki.file("ca.crt"), null))
        .isInstanceOf(KeyException.class)
        .hasMessageContaining("has no private key");
    assertThatThrownBy(() -> SslContext.toX509Certificates(Pki.file("ca.key")))
        .isInstanceOf(CertificateException.class);
  }

  @Test
  void aSelfSignedCertificateIsRsaUnlessToldOtherwise() throws Exception {
    var own = new SelfSignedCertificate("localhost");
    var client = SslContextBuilder.forClient().trustManager(own.cert()).protocols("TLSv1.2");
    client.ciphers(List.of("TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"));
    try (Pair pair = Pair.of(client, SslContextBuilder.forServer(own.key(), own.cert()))) {
      assertThat(pair.atClient.handshake.cause()).isNull();
    }
    assertThat(((RSAKey) own.key()).getModulus().bitLength()).isEqualTo(2048);
    Pki.run("verify -check_ss_sig -verify_ip ::1 -CAfile %1$s %1$s".formatted(own.certificate()));

    var ec = new SelfSignedCertificate("*.example.com", "EC", 384);
    assertThat(((ECKey) ec.key()).getParams().getOrder().bitLength()).isEqualTo(384);
    Pki.run(
        "verify -check_ss_sig -verify_hostname a.example.com -CAfile %1$s %1$s"
            .formatted(ec.certificate()));
  }

  @Test
  void anExpiredCertificateIsRefusedEvenIfItIsTheTrustedOne() throws Exception {
    var from = Date.from(Instant.parse("1949-12-31T23:59:59Z"));
    var until = Date.from(Instant.parse("2001-02-03T04:05:06Z"));
    var own = new SelfSignedCertificate(from, until, "EC", 256);
    assertThat(List.of(own.cert().getNotBefore(), own.cert().getNotAfter()))
        .containsExactly(from, until);
    try (Pair pair =
        Pair.of(
            SslContextBuilder.forClient().trustManager(own.cert()),
            SslContextBuilder.forServer(own.key(), own.cert()))) {
      assertThat(pair.atClient.handshake.cause()).hasMessageContaining("has expired");
    }
  }
}

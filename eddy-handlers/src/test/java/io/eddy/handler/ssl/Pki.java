package io.eddy.handler.ssl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Net;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/** An authority and the keys that it has signed, made once by {@code openssl} under target/. */
final class Pki {
  private static Path folder;

  private Pki() {}

  static synchronized File file(String name) {
    try {
      if (folder == null) generate();
      return folder.resolve(name).toFile();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void generate() throws IOException {
    Net.require(
        Stream.of(System.getenv("PATH").split(":"))
            .anyMatch(place -> Files.isExecutable(Path.of(place, "openssl"))),
        "openssl is installed");
    folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "pki");
    String ec = "ec -pkeyopt ec_paramgen_curve:P-256";
    run("req -x509 -nodes -subj /CN=authority -keyout ca.key -out ca.crt -newkey " + ec);
    issue("server", ec, "DNS:localhost,IP:127.0.0.1", 2);
    issue("other", ec, "DNS:a.example.com", 2);
    issue("expired", ec, "DNS:localhost", -1);
    issue("rsa", "rsa:2048", "DNS:localhost", 2);
    issue("ed", "ed25519", "DNS:localhost", 2);
  }

  private static void issue(String name, String key, String names, int days) throws IOException {
    run(
        "req -new -nodes -subj /CN=%1$s -keyout %1$s.key -out %1$s.csr -addext subjectAltName=%2$s -newkey %3$s"
            .formatted(name, names, key));
    run(
        "x509 -req -in %1$s.csr -out %1$s.crt -CA ca.crt -CAkey ca.key -copy_extensions copy -days %2$d"
            .formatted(name, days));
  }

  static Process start(String arguments) throws IOException {
    return new ProcessBuilder(("openssl " + arguments).split(" "))
        .directory(file("."))
        .redirectErrorStream(true)
        .start();
  }

  static void run(String arguments) throws IOException {
    Process openssl = start(arguments);
    String output = new String(openssl.getInputStream().readAllBytes(), UTF_8);
    assertThat(openssl.onExit().join().exitValue()).as(output).isZero();
  }

  static SslContextBuilder server(String name) {
    return SslContextBuilder.forServer(file(name + ".crt"), file(name + ".key"));
  }

  static SslContextBuilder client() {
    return SslContextBuilder.forClient().trustManager(file("ca.crt"));
  }

  /** The JDK's own TLS with these settings, as a peer. */
  static SSLContext jdk(SslContextBuilder settings) throws SSLException {
    return ((JdkSslContext) settings.sslProvider(SslProvider.JDK).build()).context();
  }

  static ApplicationProtocolConfig alpn(
      ApplicationProtocolConfig.SelectorFailureBehavior onFailure, String... protocols) {
    return new ApplicationProtocolConfig(
        ApplicationProtocolConfig.Protocol.ALPN,
        onFailure,
        ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
        protocols);
  }
}

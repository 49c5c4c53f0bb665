package io.eddy.benchmarks.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.handler.ssl.util.SelfSignedCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs {@link TlsLoad} on each library in a JVM of its own, and prints a table. */
public final class TlsBenchmark {
  private static final Path SOURCE =
      Path.of("benchmarks/src/main/java/io/eddy/benchmarks/tls/TlsLoad.java");

  private TlsBenchmark() {}

  /** Run it from the repository's root. */
  public static void main(String[] args) throws Exception {
    var keys = new SelfSignedCertificate("localhost", "EC", 256);
    String source = Files.readString(SOURCE).replaceFirst("package .*;", "");
    System.out.println("| Library | Full handshakes/s | Bulk MB/s | Cipher suite |");
    System.out.println("|---|---|---|---|");
    run("Eddy", source, "JDK", keys);
    String ported = source.replace("io.eddy.", "io.netty.");
    run("Netty, JDK provider", ported, "JDK", keys);
    run("Netty, BoringSSL", ported, "OPENSSL", keys);
  }

  private static void run(String name, String source, String provider, SelfSignedCertificate keys)
      throws IOException, InterruptedException {

    Path program = Files.writeString(Files.createTempFile("TlsLoad", ".java"), source);
    try {
      Process load =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "--enable-native-access=ALL-UNNAMED",
                  "-Xmx512m",
                  "-Djdk.tls.namedGroups=x25519,secp256r1",
                  "-Dio.netty.leakDetection.level=disabled",
                  "-cp",
                  System.getProperty("java.class.path"),
                  program.toString(),
                  provider,
                  keys.certificate().toString(),
                  keys.privateKey().toString())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String cells = new String(load.getInputStream().readAllBytes(), UTF_8);
      if (load.waitFor() != 0) throw new IOException(name + " failed");
      System.out.print("| " + name + " | " + cells);
    } finally {
      Files.delete(program);
    }
  }
}

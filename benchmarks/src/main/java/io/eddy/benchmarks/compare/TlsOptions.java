package io.eddy.benchmarks.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses Eddy's TLS provider. Netty's is always BoringSSL. */
final class TlsOptions {
  @Option(names = "--libssl", paramLabel = "FILE", description = "Another libssl for Eddy.")
  @Nullable Path libssl;

  @Option(names = "--jdk-tls", description = "Runs Eddy on the JDK's TLS provider.")
  boolean jdk;

  void check() {
    if (libssl == null) return;
    if (jdk) throw new IllegalArgumentException("--libssl and --jdk-tls exclude each other");
    if (!Files.isRegularFile(libssl)) {
      throw new IllegalArgumentException("There is no file " + libssl);
    }
  }

  /** JVM flags for a library's servers. */
  List<String> flags(Library library) {
    if (library == Library.NETTY) return List.of();
    if (jdk) return List.of("-Dio.eddy.openssl=false");
    if (libssl == null) return List.of();
    return List.of("-Dio.eddy.openssl.library=" + libssl.toAbsolutePath());
  }

  /** How the name of the provider must start. */
  String provider(Library library) {
    if (library == Library.NETTY) return "BoringSSL";
    return jdk ? "JDK" : "OpenSSL";
  }
}

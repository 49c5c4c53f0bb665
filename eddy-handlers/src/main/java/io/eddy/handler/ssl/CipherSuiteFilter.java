package io.eddy.handler.ssl;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the cipher suites to enable. It runs on the thread that makes the context. */
public interface CipherSuiteFilter {
  /** {@code ciphers} is null if none were asked for. */
  String[] filterCipherSuites(
      @Nullable Iterable<String> ciphers,
      List<String> defaultCiphers,
      Set<String> supportedCiphers);
}

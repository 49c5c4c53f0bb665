package io.eddy.handler.ssl;

import java.util.List;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Enables the suites that were asked for, so that an unknown one is an error. Immutable. */
public final class IdentityCipherSuiteFilter implements CipherSuiteFilter {
  public static final IdentityCipherSuiteFilter INSTANCE = new IdentityCipherSuiteFilter();

  private IdentityCipherSuiteFilter() {}

  @Override
  public String[] filterCipherSuites(
      @Nullable Iterable<String> ciphers,
      List<String> defaultCiphers,
      Set<String> supportedCiphers) {
    Iterable<String> chosen = ciphers == null ? defaultCiphers : ciphers;
    return StreamSupport.stream(chosen.spliterator(), false).toArray(String[]::new);
  }
}

package io.eddy.handler.ssl;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Enables those of the suites asked for that the engine has. Immutable. */
public final class SupportedCipherSuiteFilter implements CipherSuiteFilter {
  public static final SupportedCipherSuiteFilter INSTANCE = new SupportedCipherSuiteFilter();

  private SupportedCipherSuiteFilter() {}

  @Override
  public String[] filterCipherSuites(
      @Nullable Iterable<String> ciphers,
      List<String> defaultCiphers,
      Set<String> supportedCiphers) {
    String[] asked =
        IdentityCipherSuiteFilter.INSTANCE.filterCipherSuites(
            ciphers, defaultCiphers, supportedCiphers);
    return Stream.of(asked).filter(supportedCiphers::contains).toArray(String[]::new);
  }
}

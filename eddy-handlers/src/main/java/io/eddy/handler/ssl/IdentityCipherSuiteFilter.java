package io.eddy.handler.ssl;

import java.util.List;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Enables the suites that were asked for, so that an unknown one is an error. Immutable. */
public final class IdentityCipherSuiteFilter implements CipherSuiteFilter {
  public static final IdentityCipherSuiteFilter INSTANCE = new IdentityCipherSuiteFilter(false);

  /** If none were asked for, this enables every supported suite, not just the default ones. */
  public static final IdentityCipherSuiteFilter INSTANCE_DEFAULTING_TO_SUPPORTED_CIPHERS =
      new IdentityCipherSuiteFilter(true);

  private final boolean defaultsToAll;

  private IdentityCipherSuiteFilter(boolean defaultsToAll) {
    this.defaultsToAll = defaultsToAll;
  }

  @Override
  public String[] filterCipherSuites(
      @Nullable Iterable<String> ciphers,
      List<String> defaultCiphers,
      Set<String> supportedCiphers) {
    Iterable<String> chosen =
        ciphers != null ? ciphers : defaultsToAll ? supportedCiphers : defaultCiphers;
    return StreamSupport.stream(chosen.spliterator(), false).toArray(String[]::new);
  }
}

package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;

import io.eddy.handler.ssl.internal.OpenSslProvider;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The provider that {@code eddy-handlers} finds as a service. Any thread may call it. */
public final class SystemOpenSsl implements OpenSslProvider {
  // This object guards both.
  private boolean tried;
  private @Nullable Throwable failure;

  /** For the service loader. It loads nothing yet. */
  public SystemOpenSsl() {}

  private static @Nullable Throwable tryLoad() {
    try {
      Library.open();
      // OpenSSL's clean-up at exit would free what the loops are still using.
      long options = OPENSSL_INIT_NO_ATEXIT | OPENSSL_INIT_LOAD_SSL_STRINGS;
      Errors.check(OPENSSL_init_ssl.call(options, 0), "to start");
      Errors.check(CipherSuites.ALL.size(), "every cipher suite");
      return null;
    } catch (SSLException | RuntimeException | LinkageError problem) {
      return problem.getCause() == null ? problem : problem.getCause();
    }
  }

  @Override
  public synchronized @Nullable Throwable load() {
    if (!tried) failure = tryLoad();
    tried = true;
    return failure;
  }

  @Override
  public int version() {
    return (int) OpenSSL_version_num.call();
  }

  @Override
  public String versionString() {
    return CMemory.getString(OpenSSL_version.call(OPENSSL_VERSION));
  }

  @Override
  public Map<String, String> cipherSuites() {
    return CipherSuites.ALL;
  }

  @Override
  public List<String> defaultCipherSuites() {
    return CipherSuites.DEFAULTS;
  }

  @Override
  public Context newContext(Settings settings) throws SSLException {
    return NativeContext.create(settings);
  }
}

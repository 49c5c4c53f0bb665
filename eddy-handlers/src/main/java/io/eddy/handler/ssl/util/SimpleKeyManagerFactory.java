package io.eddy.handler.ssl.util;

import static java.util.Objects.requireNonNull;

import java.security.InvalidAlgorithmParameterException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.KeyManagerFactorySpi;
import javax.net.ssl.ManagerFactoryParameters;
import org.jspecify.annotations.Nullable;

/**
 * A base for a factory of your own key managers, which needs no security provider. It is as
 * thread-safe as the subclass.
 */
public abstract class SimpleKeyManagerFactory extends KeyManagerFactory {
  private static final class Engine extends KeyManagerFactorySpi {
    private @Nullable SimpleKeyManagerFactory owner;

    @Override
    protected void engineInit(KeyStore keyStore, char[] password) throws KeyStoreException {
      try {
        requireNonNull(owner).engineInit(keyStore, password);
      } catch (KeyStoreException failure) {
        throw failure;
      } catch (Exception failure) {
        throw new KeyStoreException(failure);
      }
    }

    @Override
    protected void engineInit(ManagerFactoryParameters parameters)
        throws InvalidAlgorithmParameterException {
      try {
        requireNonNull(owner).engineInit(parameters);
      } catch (InvalidAlgorithmParameterException failure) {
        throw failure;
      } catch (Exception failure) {
        throw new InvalidAlgorithmParameterException(failure);
      }
    }

    @Override
    protected KeyManager[] engineGetKeyManagers() {
      return requireNonNull(owner).engineGetKeyManagers();
    }
  }

  protected SimpleKeyManagerFactory() {
    this("");
  }

  /** The name is what {@link #getAlgorithm} reports. */
  @SuppressWarnings("this-escape")
  protected SimpleKeyManagerFactory(String name) {
    var engine = new Engine();
    super(engine, NoProvider.INSTANCE, requireNonNull(name, "name"));
    engine.owner = this;
  }

  /**
   * Runs when {@code init} is given a store, which may be null. What it throws becomes a {@code
   * KeyStoreException}.
   */
  protected abstract void engineInit(KeyStore keyStore, char[] password) throws Exception;

  /**
   * Runs when {@code init} is given parameters. What it throws becomes an {@code
   * InvalidAlgorithmParameterException}.
   */
  protected abstract void engineInit(ManagerFactoryParameters parameters) throws Exception;

  protected abstract KeyManager[] engineGetKeyManagers();
}

package io.eddy.handler.ssl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.handler.ssl.util.InsecureTrustManagerFactory;
import io.eddy.handler.ssl.util.SimpleTrustManagerFactory;
import java.io.IOException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import javax.net.ssl.ManagerFactoryParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;

class SimpleTrustManagerFactoryTest {
  @Test
  void theJdksCallsReachTheSubclass() throws Exception {
    TrustManager[] managers = InsecureTrustManagerFactory.INSTANCE.getTrustManagers();
    TrustManagerFactory factory =
        new SimpleTrustManagerFactory() {
          @Override
          protected void engineInit(KeyStore store) throws IOException {
            throw new IOException("no store");
          }

          @Override
          protected void engineInit(ManagerFactoryParameters parameters) {}

          @Override
          protected TrustManager[] engineGetTrustManagers() {
            return managers;
          }
        };
    assertThat(factory.getTrustManagers()).isSameAs(managers);
    assertThatThrownBy(() -> factory.init((KeyStore) null))
        .isInstanceOf(KeyStoreException.class)
        .hasRootCauseMessage("no store");
    assertThat(SslContextBuilder.forClient().trustManager(factory).build().isClient()).isTrue();
  }
}

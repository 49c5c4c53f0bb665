package io.eddy.handler.ssl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;

class DelegatingSslContextTest {
  @Test
  void everyEngineIsAdjusted() throws Exception {
    var older =
        new DelegatingSslContext(Pki.client().build()) {
          @Override
          protected void initEngine(SSLEngine engine) {
            engine.setEnabledProtocols(new String[] {"TLSv1.2"});
          }
        };
    assertThat(older.newEngine(Pair.ALLOC).getEnabledProtocols()).containsExactly("TLSv1.2");
    assertThat(older.newHandler(Pair.ALLOC).engine().getEnabledProtocols())
        .containsExactly("TLSv1.2");
    SslHandler client = older.newHandler(Pair.ALLOC, "localhost", 1);
    try (var pair = new Pair(client, Pki.server("server").build().newHandler(Pair.ALLOC))) {
      assertThat(pair.exchange().atClient.handshake.isSuccess()).isTrue();
      assertThat(client.engine().getSession().getProtocol()).isEqualTo("TLSv1.2");
    }
  }

  @Test
  void anEngineMadeAgainForThePeerIsAdjustedToo() throws Exception {
    SslContext context =
        new DelegatingSslContext(Pki.client().build()) {
          @Override
          protected void initEngine(SSLEngine engine) {
            engine.setEnableSessionCreation(false);
          }
        };
    SSLEngine named =
        context
            .newHandler(Pair.ALLOC)
            .engineForPeer
            .apply(InetSocketAddress.createUnresolved("localhost", 1));
    assertThat(named.getEnableSessionCreation()).isFalse();
  }

  @Test
  void staplingIsRefusedAndNotIgnored() {
    assertThatThrownBy(Pki.client().sslProvider(SslProvider.JDK).enableOcsp(true)::build)
        .hasMessageContaining("OpenSSL");
  }
}

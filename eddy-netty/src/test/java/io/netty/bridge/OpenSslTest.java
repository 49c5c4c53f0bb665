package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.OpenSslClientContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import org.junit.jupiter.api.Test;

class OpenSslTest {
  @Test
  void anApplicationOptsInByAPropertyOrByNamingTheProvider() throws Exception {
    assertThat(OpenSsl.unavailabilityCause()).hasMessageContaining("-Dio.eddy.openssl=true");
    assertThat(SslContextBuilder.forClient().build()).isInstanceOf(JdkSslContext.class);
    assertThat(SslContextBuilder.forClient().sslProvider(SslProvider.OPENSSL).build())
        .isInstanceOf(OpenSslClientContext.class);
    System.setProperty("io.eddy.openssl", "true");
    try {
      assertThat(SslContextBuilder.forClient().build()).isInstanceOf(OpenSslClientContext.class);
    } finally {
      System.clearProperty("io.eddy.openssl");
    }
  }
}

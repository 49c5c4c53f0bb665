package io.eddy.handler.ssl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.sim.Simulation;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;

class InSimulationTest {
  private static ByteBuffer clientHello(SslContext context, long seed) throws SSLException {
    try (var _ = new Simulation(seed)) {
      SSLEngine engine = context.newEngine(ByteBufAllocator.DEFAULT, "server", 443);
      ByteBuffer hello = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
      engine.wrap(ByteBuffer.allocate(0), hello);
      return hello.flip();
    }
  }

  @Test
  void aContextThatTookOpenSslByDefaultReplays() throws SSLException {
    assumeTrue(OpenSsl.isAvailable());
    SslContext context = SslContextBuilder.forClient().build();
    assertThat(context).isInstanceOf(OpenSslContext.class);
    assertThat(clientHello(context, 1))
        .isEqualTo(clientHello(context, 1))
        .isNotEqualTo(clientHello(context, 2));
  }

  @Test
  void aContextThatNamesOpenSslFailsARunThatShouldReplay() throws SSLException {
    assumeTrue(OpenSsl.isAvailable());
    SslContext context = SslContextBuilder.forClient().sslProvider(SslProvider.OPENSSL).build();
    try (var sim = new Simulation(1)) {
      assertThatThrownBy(() -> context.newEngine(ByteBufAllocator.DEFAULT))
          .hasMessageContainingAll("do not replay", "SslProvider.JDK");
      assertThatThrownBy(sim::close).hasMessageContaining("do not replay");
    }
    try (var _ = Simulation.withoutAgent(1)) {
      SSLEngine engine = context.newEngine(ByteBufAllocator.DEFAULT);
      assertThat(engine).isInstanceOf(OpenSslEngine.class);
      ((OpenSslEngine) engine).release();
    }
  }
}

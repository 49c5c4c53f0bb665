package io.eddy.handler.ssl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionalSslHandlerTest {
  private static OptionalSslHandler optional() throws IOException {
    return new OptionalSslHandler(Pki.server("server").build());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, Integer.MAX_VALUE})
  void aClientHelloStartsTls(int step) throws Exception {
    try (var pair =
        new Pair(Pki.client().build().newHandler(Pair.ALLOC, "localhost", 1), optional())) {
      pair.step = step;
      assertThat(pair.exchange().atServer.handshake.isSuccess()).isTrue();
    }
  }

  @Test
  void evenAShortPlainMessagePassesWhole() throws Exception {
    var server = new EmbeddedChannel(optional());
    server.writeInbound(Unpooled.copiedBuffer("hi", UTF_8));
    assertThat(server.<ByteBuf>readInbound().toString(UTF_8)).isEqualTo("hi");
    assertThat(server.pipeline().first()).isNull();
  }
}

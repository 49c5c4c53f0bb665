package io.eddy.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Transport;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class Http2ServerTest {
  @Test
  void curlIsGreetedAndGetsItsBodyBack() throws Exception {
    try (var net = new Net(Transport.best())) {
      var address =
          (InetSocketAddress)
              Http2Server.start(net.loop(), net.anyPort()).sync().channel().localAddress();
      String site = "http://127.0.0.1:" + address.getPort();
      assertThat(Programs.run("curl", "-sSf", "--noproxy", "*", "--http2-prior-knowledge", site))
          .isEqualTo("Hello\n");
      assertThat(
              Programs.run(
                  "curl", "-sSf", "--noproxy", "*", "--http2-prior-knowledge", "-d", "text", site))
          .isEqualTo("Hello\ntext");
    }
  }
}

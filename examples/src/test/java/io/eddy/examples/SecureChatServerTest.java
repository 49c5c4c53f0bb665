package io.eddy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.EventLoopGroup;
import io.eddy.handler.ssl.JdkSslContext;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.Await;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketAddress;
import org.junit.jupiter.api.Test;

class SecureChatServerTest {
  @Test
  void guestsHearEachOther() throws Exception {
    var keys = new SelfSignedCertificate("localhost", "EC", 256);
    SslContext tls = SslContextBuilder.forServer(keys.key(), keys.cert()).build();
    var trusting = (JdkSslContext) SslContextBuilder.forClient().trustManager(keys.cert()).build();
    try (EventLoopGroup group = EventLoopGroup.create();
        Socket ann = trusting.context().getSocketFactory().createSocket();
        Socket bob = trusting.context().getSocketFactory().createSocket()) {
      SocketAddress room =
          SecureChatServer.start(group, tls, Launch.address(new String[0], 0, 0))
              .sync()
              .channel()
              .localAddress();
      assertThat(join(ann, room).readLine()).isEqualTo("Welcome, guest 1.");
      BufferedReader heard = join(bob, room);
      assertThat(heard.readLine()).isEqualTo("Welcome, guest 2.");
      ann.getOutputStream().write("hello\u001b☕\n".getBytes(UTF_8));
      assertThat(heard.readLine()).isEqualTo("guest 1: hello ☕");
    }
  }

  private static BufferedReader join(Socket guest, SocketAddress room) throws IOException {
    guest.setSoTimeout((int) Await.PATIENCE.toMillis());
    guest.connect(room);
    return new BufferedReader(new InputStreamReader(guest.getInputStream(), UTF_8));
  }
}

package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers on TLS 1.2 renegotiate to ask for a certificate once they have seen the request. */
class RenegotiationTest extends OnEveryDriver {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientShowsItsCertificateAndLosesNoWrite(boolean closes) throws Exception {
    var write = new CompletableFuture<ChannelFuture>();
    var channel = new CompletableFuture<Channel>();
    var asked = new AtomicBoolean();
    Runnable meanwhile =
        () -> {
          write.complete(channel.join().writeAndFlush(TestStream.buffer(0, 50)));
          if (closes) channel.join().close();
        };
    var keys =
        new Keys(_ -> {
          if (!asked.getAndSet(true)) channel.join().eventLoop().execute(meanwhile);
          return "rsa";
        });
    SslHandler tls =
        Pki.client()
            .protocols("TLSv1.2")
            .keyManager(keys)
            .build()
            .newHandler(ALLOC, "localhost", 1);
    var events = new TlsRecorder();
    Net.Wire wire = net.wire(net.loop(), client -> client.pipeline().addLast(tls, events));
    channel.complete(wire.channel());
    SSLContext jdk = Pki.jdk(Pki.server("server").trustManager(Pki.file("ca.crt")));
    var server = (SSLSocket) jdk.getSocketFactory().createSocket(wire.peer().socket, null, true);
    server.startHandshake();
    server.getSession().invalidate();
    server.setNeedClientAuth(true);
    server.startHandshake();

    assertThat(server.getInputStream().readNBytes(50)).isEqualTo(TestStream.bytes(0, 50));
    write.get().sync();
    if (closes) return;
    server.getOutputStream().write(TestStream.bytes(0, 20));
    net.until("the answer has come", () -> events.received() == 20);
    assertThat(server.getSession().getPeerPrincipal().getName()).isEqualTo("CN=rsa");
    assertThat(tls.engine().getSession().getLocalPrincipal().getName()).isEqualTo("CN=rsa");
  }
}

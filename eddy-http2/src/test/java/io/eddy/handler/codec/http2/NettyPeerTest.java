package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.Transport;
import io.eddy.testkit.Net;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NettyPeerTest {
  private static final String OK = ":status=200";
  private static final String LARGE = "|x-large=" + "{}".repeat(20_000);
  private static final String CONNECT = ":method=CONNECT|:authority=a.test:443";

  private final Net net = new Net(Transport.best());
  private NettyPeer netty;

  @BeforeEach
  void start() {
    netty = new NettyPeer();
  }

  @AfterEach
  void close() throws IOException {
    net.close();
    netty.close();
  }

  @Test
  void eddyAsTheClient() {
    var client = new Client();
    net.connect(net.loop(), netty.serve(), client::install);
    Seen echo =
        client.send(
            head(POST + "|expect=100-continue" + LARGE, false),
            new DefaultHttp2DataFrame(TestStream.buffer(0, 5_000_000), false, 256),
            head("a=b", true));
    Seen tunnel = client.send(head(CONNECT, false), body(0, 100_000, false));
    client.connection.channel.writeAndFlush(new DefaultHttp2PingFrame(7));
    assertThat(echo.awaitClose()).containsExactly(":status=100", OK + LARGE, "a=b end", "closed");
    assertThat(echo.received()).isEqualTo(5_000_000);

    net.until("the tunnel works", () -> tunnel.received() == 100_000);
    netty.closeConnection();
    net.until("Netty goes away", () -> client.connection.events.contains("goaway NO_ERROR"));
    tunnel.channel.writeAndFlush(body(100_000, 100_000, true));
    assertThat(tunnel.awaitClose()).containsExactly(OK, "end after 200000", "closed");
    assertThat(client.connection.awaitClose()).contains("pong 7");
  }

  @Test
  void eddyAsTheServer() {
    var accepted = new AtomicReference<Channel>();
    netty.connect(
        net.serve(
            net.loop(),
            channel -> {
              Site.install(channel);
              accepted.set(channel);
            }));
    var echo =
        netty.send(
            NettyPeer.frame(POST + "echo|expect=100-continue" + LARGE, false),
            NettyPeer.data(5_000_000, false),
            NettyPeer.frame("a=b", true));
    var tunnel = netty.send(NettyPeer.frame(CONNECT, false), NettyPeer.data(200_000, true));
    netty.ping(7);
    assertThat(echo.awaitClose()).containsExactly(":status=100", OK + LARGE, "a=b end", "closed");
    assertThat(tunnel.awaitClose()).containsExactly(OK, "end after 200000", "closed");

    var download = netty.send(NettyPeer.frame(GET + "bytes/5000000", true));
    net.until("the response has begun", () -> !download.events.isEmpty());
    accepted.get().close();
    assertThat(download.awaitClose()).containsExactly(OK, "end after 5000000", "closed");
    assertThat(netty.connection.awaitClose()).containsExactly("pong 7", "goaway 0", "closed");
  }

  @Test
  void eddyAsksForAnUpgradeWithABody() {
    var client = new Client();
    client.upgrade(net, netty.serve(), "/", 20_000);
    assertThat(client.upgraded.awaitClose()).containsExactly(OK, "end after 20000", "closed");
    assertThat(client.get("/").awaitClose()).containsExactly(OK + " end", "closed");
  }

  @Test
  void nettyAsksForAnUpgradeWithABody() {
    assertThat(netty.upgrade(net.serve(net.loop(), Site::installCleartext), 500_000).awaitClose())
        .containsExactly(OK, "end after 500000", "closed");
    assertThat(netty.send(NettyPeer.frame(GET + "bytes/5", true)).awaitClose())
        .containsExactly(OK, "end after 5", "closed");
  }
}

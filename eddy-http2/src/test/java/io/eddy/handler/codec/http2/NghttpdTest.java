package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Transport;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.Await;
import io.eddy.testkit.Background;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Eddy's client against nghttpd, which pads its frames and adds trailers. */
class NghttpdTest {
  private static final int LENGTH = 3_000_000;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bodiesTrailersPushesAndPingsArrive(boolean overTls, @TempDir Path site) throws Exception {
    Files.write(site.resolve("large"), TestStream.bytes(0, LENGTH));
    Files.write(site.resolve("small"), TestStream.bytes(0, 10));
    var identity = new SelfSignedCertificate("localhost", "EC", 256);
    InetSocketAddress address;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = (InetSocketAddress) free.getLocalSocketAddress();
    }
    var command =
        new ArrayList<>(
            List.of(
                Programs.find("nghttpd"),
                "-a",
                "127.0.0.1",
                "-d",
                site.toString(),
                "-b",
                "255",
                "--echo-upload",
                "--trailer",
                "x-sum: 7",
                "-p/small=/large",
                String.valueOf(address.getPort())));
    command.addAll(
        overTls
            ? List.of(identity.privateKey().toString(), identity.certificate().toString())
            : List.of("--no-tls"));
    SslContext tls =
        SslContextBuilder.forClient()
            .trustManager(identity.cert())
            .applicationProtocolConfig(Site.alpn())
            .build();
    try (var _ = new Background(command);
        var net = new Net(Transport.best())) {
      Await.until("nghttpd listens", () -> accepts(address));
      var client = new Client();
      net.connect(
          net.loop(),
          address,
          channel -> {
            if (overTls)
              channel
                  .pipeline()
                  .addLast(
                      tls.newHandler(channel.alloc(), "localhost", address.getPort()),
                      Site.onH2(client::install));
            else client.install(channel);
          });
      Await.until("the settings have come", () -> client.connection.events.contains("SETTINGS"));

      Seen download = client.send(head(GET + "large|x-large=" + "{}".repeat(20_000), true));
      Seen echo =
          client.send(
              head(POST + "echo|expect=100-continue", false),
              body(0, LENGTH, false),
              head("x-sum=1", true));
      Seen pushing = client.get("/small");
      client.connection.channel.writeAndFlush(new DefaultHttp2PingFrame(42));

      assertThat(download.awaitClose()).endsWith("x-sum=7 end", "closed");
      assertThat(download.received()).isEqualTo(LENGTH);
      assertThat(echo.awaitClose()).startsWith(":status=100");
      assertThat(echo.received()).isEqualTo(LENGTH);
      assertThat(pushing.awaitClose()).startsWith("promise /large");
      Await.until(
          "the push has come",
          () -> !client.pushes.isEmpty() && client.pushes.getFirst().received() == LENGTH);
      assertThat(
              client.send(head(GET.replace("GET", "HEAD") + "large", true)).awaitClose().getFirst())
          .contains("content-length=" + LENGTH)
          .endsWith(" end");
      Await.until("the ping is answered", () -> client.connection.events.contains("pong 42"));
      client.connection.channel.close().sync();
      assertThat(client.connection.failures).isEmpty();
    } finally {
      identity.delete();
    }
  }

  private static boolean accepts(InetSocketAddress address) {
    try (var _ = new Socket(address.getAddress(), address.getPort())) {
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }
}

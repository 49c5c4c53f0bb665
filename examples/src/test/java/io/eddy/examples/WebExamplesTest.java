package io.eddy.examples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebExamplesTest {
  private static String start(Net net) {
    var address =
        (InetSocketAddress)
            WebServer.start(net.loop(), net.anyPort())
                .syncUninterruptibly()
                .channel()
                .localAddress();
    return "://127.0.0.1:" + address.getPort();
  }

  @Test
  void theClientFetchesTheServersPage() throws Exception {
    try (var net = new Net(Transport.best())) {
      String site = "http" + start(net);
      assertThat(WebClient.fetch(net.loop(), URI.create(site)))
          .startsWith("200 OK")
          .contains("Eddy chat");
      assertThat(WebClient.fetch(net.loop(), URI.create(site + "/none"))).startsWith("404");
      assertThat(
              Programs.run(
                  "curl",
                  "-si",
                  "--noproxy",
                  "*",
                  "-H",
                  "Origin: http://other.test",
                  site + "/chat"))
          .startsWith("HTTP/1.1 403");
    }
  }

  @Test
  void chromiumJoinsTheRoomFromTheChatPage(@TempDir Path profile) throws Exception {
    var command = new ArrayList<>(Programs.chromium(profile));
    try (var net = new Net(Transport.best())) {
      String site = start(net);
      BlockingQueue<String> heard = new LinkedBlockingQueue<>();
      var listener =
          new SimpleChannelInboundHandler<TextWebSocketFrame>() {

            @Override
            public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
              if (event
                  == WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE)
                ctx.writeAndFlush(new TextWebSocketFrame("listening"));
            }

            @Override
            protected void channelRead0(ChannelHandlerContext ctx, TextWebSocketFrame frame) {
              heard.add(frame.text());
            }
          };
      URI room = URI.create("ws" + site + "/chat");
      net.connect(
          net.loop(),
          new InetSocketAddress(InetAddress.getLoopbackAddress(), room.getPort()),
          channel ->
              channel
                  .pipeline()
                  .addLast(
                      new HttpClientCodec(),
                      new WebSocketClientProtocolHandler(
                          WebSocketClientProtocolConfig.newBuilder().webSocketUri(room).build()),
                      listener));
      assertThat(heard.poll(30, SECONDS)).endsWith(": listening");
      command.add("http" + site);
      Process browser =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        assertThat(heard.poll(60, SECONDS)).endsWith(": joined");
      } finally {
        browser.descendants().forEach(ProcessHandle::destroyForcibly);
        browser.destroyForcibly().waitFor();
      }
    }
  }
}

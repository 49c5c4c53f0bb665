package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketClientExtensionHandler;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtensionHandler;
import io.eddy.handler.codec.http.websocketx.extensions.compression.PerMessageDeflateClientExtensionHandshaker;
import io.eddy.handler.codec.http.websocketx.extensions.compression.PerMessageDeflateServerExtensionHandshaker;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compression against Node's ws, whose zlib has real small windows. */
class WebSocketDeflatePeerTest {
  private static String script() {
    Net.require(
        Files.exists(Path.of("src/test/node/node_modules/ws")),
        "npm ci has been run in eddy-http/src/test/node");
    return "src/test/node/deflate.js";
  }

  @Test
  void nodeTalksToTheServer() throws Exception {
    try (var net = new Net(Transport.best())) {
      var address =
          (InetSocketAddress)
              net.serve(
                  net.loop(),
                  channel ->
                      channel
                          .pipeline()
                          .addLast(
                              new HttpServerCodec(),
                              new WebSocketServerExtensionHandler(
                                  new PerMessageDeflateServerExtensionHandshaker(
                                      6, true, 15, true, true)),
                              new WebSocketServerProtocolHandler("/", null, true),
                              new SimpleChannelInboundHandler<WebSocketFrame>() {
                                @Override
                                protected void channelRead0(
                                    ChannelHandlerContext ctx, WebSocketFrame frame) {
                                  ctx.writeAndFlush(frame.retain());
                                }
                              }));
      assertThat(Programs.run("node", script(), "client", "" + address.getPort()))
          .isEqualTo("permessage-deflate 1000\n".repeat(4));
    }
  }

  @Test
  void theClientTalksToNode() throws Exception {
    Process node = new ProcessBuilder(Programs.find("node"), script(), "server").start();
    try (var net = new Net(Transport.best());
        var lines = node.inputReader()) {
      int port = Integer.parseInt(lines.readLine());
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
      exchange(net, address, "{}");
      exchange(net, address, "{\"serverNoContextTakeover\":true,\"clientNoContextTakeover\":true}");
      exchange(net, address, "{\"serverMaxWindowBits\":9,\"clientMaxWindowBits\":9}");
    } finally {
      node.destroyForcibly().waitFor();
    }
  }

  private static void exchange(Net net, InetSocketAddress address, String parameters)
      throws Exception {
    var heard = new LinkedBlockingQueue<String>();
    var config =
        WebSocketClientProtocolConfig.newBuilder()
            .webSocketUri("ws://127.0.0.1/" + URLEncoder.encode(parameters, UTF_8))
            .allowExtensions(true)
            .build();
    Channel client =
        net.connect(
            net.loop(),
            address,
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new HttpClientCodec(),
                        new WebSocketClientExtensionHandler(
                            new PerMessageDeflateClientExtensionHandshaker(
                                6, true, 15, false, false)),
                        new WebSocketClientProtocolHandler(config),
                        new SimpleChannelInboundHandler<TextWebSocketFrame>() {
                          @Override
                          protected void channelRead0(
                              ChannelHandlerContext ctx, TextWebSocketFrame frame) {
                            heard.add(frame.text());
                          }
                        }));
    long patience = Await.PATIENCE.toSeconds();
    assertThat(heard.poll(patience, TimeUnit.SECONDS)).isEqualTo("permessage-deflate");
    String text =
        IntStream.range(0, 900).mapToObj(i -> (i % 300) * 7919 + "☕").collect(Collectors.joining());
    for (String message : List.of("", text, "a", text, "")) {
      client.writeAndFlush(new TextWebSocketFrame(message));
      assertThat(heard.poll(patience, TimeUnit.SECONDS)).isEqualTo(message);
    }
    client.close();
  }
}

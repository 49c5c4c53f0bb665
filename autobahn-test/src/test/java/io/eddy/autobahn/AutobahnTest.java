package io.eddy.autobahn;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.autobahn.Suite.Result;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.eddy.testkit.Net;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The protocol handlers with default settings, but for the size of a frame, and a plain echo. */
@Timeout(value = 10, unit = MINUTES)
class AutobahnTest {
  private static final int MAX_FRAME = 16 << 20;

  /** Non-strict is also right by RFC 6455. Informational cases have no right answer. */
  private static final Set<String> PASSED = Set.of("OK", "NON-STRICT", "INFORMATIONAL");

  private final List<Throwable> surprises = new CopyOnWriteArrayList<>();
  private final List<Result> results = new ArrayList<>();

  @Test
  void theServerPassesEveryCase() throws Exception {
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
                              new WebSocketServerProtocolHandler("/", null, false, MAX_FRAME),
                              new Echo()));
      try (var suite = new Suite(address.getPort())) {
        int count = Integer.parseInt(suite.next()[0]);
        while (results.size() < count) results.add(suite.nextResult());
      }
    }
    assertAllPassed();
  }

  @Test
  void theClientPassesEveryCase() throws Exception {
    try (var net = new Net(Transport.best());
        var suite = new Suite(0)) {
      EventLoopGroup loop = net.loop();
      String[] bound = suite.next();
      assertThat(bound[0]).isEqualTo("127.0.0.1");
      int count = Integer.parseInt(suite.next()[0]);
      for (int number = 1; number <= count; number++) {
        var config =
            WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(
                    "ws://%s:%s/runCase?agent=eddy&case=%d".formatted(bound[0], bound[1], number))
                .maxFramePayloadLength(MAX_FRAME)
                .handshakeTimeoutMillis(60_000)
                .build();
        net.connect(
            loop,
            new InetSocketAddress(bound[0], Integer.parseInt(bound[1])),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new HttpClientCodec(),
                        new WebSocketClientProtocolHandler(config),
                        new Echo()));
        results.add(suite.nextResult());
      }
    }
    assertAllPassed();
  }

  private void assertAllPassed() {
    assertThat(results)
        .isNotEmpty()
        .filteredOn(each -> !PASSED.contains(each.behavior()) || !PASSED.contains(each.close()))
        .isEmpty();
    assertThat(surprises).isEmpty();
    System.out.println(results.size() + " Autobahn cases passed");
  }

  private final class Echo extends SimpleChannelInboundHandler<WebSocketFrame> {
    @Override
    protected void channelRead0(ChannelHandlerContext ctx, WebSocketFrame frame) {
      ctx.writeAndFlush(frame.retain());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      if (!(cause instanceof CorruptedWebSocketFrameException || cause instanceof IOException))
        surprises.add(cause);
    }
  }
}

package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** STARTTLS on a server whose decoder and handler run off the loop. */
class OffloadedStartTlsTest extends OnEveryDriver {
  private final VirtualThreadEventExecutorGroup group = new VirtualThreadEventExecutorGroup();
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private SslHandler tls;

  @AfterEach
  void stop() {
    group.close();
  }

  private Net.Wire serve() throws IOException {
    tls = Pki.server("server").startTls(true).build().newHandler(ALLOC);
    var handler =
        new SimpleChannelInboundHandler<ByteBuf>() {
          @Override
          protected void channelRead0(ChannelHandlerContext ctx, ByteBuf line) {
            lines.add(line.toString(UTF_8));
            if (lines.size() > 1) return;
            ctx.pipeline().addFirst(tls);
            ctx.writeAndFlush(Unpooled.copiedBuffer("!", UTF_8)).addListener(_ -> {});
          }

          @Override
          public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            if (event == SslHandshakeCompletionEvent.SUCCESS) lines.add("secure");
          }
        };
    return net.wire(
        net.loop(),
        channel ->
            channel
                .pipeline()
                .addLast(group, new LineBasedFrameDecoder(100), handler, new TlsRecorder()));
  }

  private void end(Net.Wire wire) {
    wire.channel().close();
    net.until("the handlers have left", () -> wire.channel().pipeline().first() == null);
  }

  @Test
  void halfALineBehindTheCommandIsRefused() throws Exception {
    Net.Wire wire = serve();
    wire.peer().socket.getOutputStream().write("STARTTLS\nRSET".getBytes(UTF_8));
    net.until("TLS has failed", () -> tls.handshakeFuture().isDone());
    end(wire);

    assertThat(lines).containsExactly("STARTTLS");
    assertThat(tls.handshakeFuture().cause()).hasMessageContaining("before TLS had started");
  }

  @Test
  void wholeLinesComeOnTheirOwnSideOfTheHandshakeEvent() throws Exception {
    Net.Wire wire = serve();
    var plain = wire.peer().socket;
    plain.getOutputStream().write("STARTTLS\nRSET\n".getBytes(UTF_8));
    assertThat(plain.getInputStream().read()).isEqualTo('!');
    var sockets = ((JdkSslContext) Pki.client().build()).context().getSocketFactory();
    try (var secure = sockets.createSocket(plain, "localhost", 1, true)) {
      secure.getOutputStream().write("ONE\nTWO\n".getBytes(UTF_8));
      net.until("both lines have come", () -> lines.size() == 5);
      end(wire);
    }

    assertThat(lines).containsExactly("STARTTLS", "RSET", "secure", "ONE", "TWO");
  }
}

package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.handler.flow.FlowControlHandler;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** TLS that starts on a command, wherever the decoder and the handler run. */
class StartTlsTest extends OnEveryDriver {
  private enum Place {
    LOOP,
    OFFLOADED,
    /** The loop, named as the handler's executor. */
    QUEUED_ON_LOOP
  }

  private enum Change {
    KEEP,
    REMOVE_BEFORE,
    REMOVE_AFTER,
    REPLACE_BEFORE,
    REPLACE_AFTER,
    /** The handler leaves too, and another takes the later lines. */
    BOTH_LEAVE,
    TLS_IN_ITS_PLACE
  }

  private record Setup(
      Place decoder, Place handler, Change change, boolean greedy, boolean paced, boolean client) {}

  private final VirtualThreadEventExecutorGroup group = new VirtualThreadEventExecutorGroup();
  private SslContext server;
  private SslContext client;
  private SSLContext jdkServer;
  private SSLContext jdkClient;
  private EventLoopGroup loop;

  @BeforeEach
  void start() throws SSLException {
    server = Pki.server("server").startTls(true).build();
    client = Pki.client().build();
    jdkServer = Pki.jdk(Pki.server("server"));
    jdkClient = Pki.jdk(Pki.client());
    loop = net.loop();
  }

  @AfterEach
  void stop() {
    group.close();
  }

  private static List<Setup> setups() {
    List<Setup> all = new ArrayList<>();
    for (Place decoder : Place.values())
      for (Place handler : Place.values())
        for (Change change : Change.values())
          for (int bits = 0; bits < 8; bits++)
            all.add(new Setup(decoder, handler, change, bits % 2 > 0, bits % 4 > 1, bits > 3));
    return all;
  }

  /** Makes strings, which an SslHandler would pass on. A greedy one decodes all lines in a call. */
  private static ChannelHandler lines(boolean greedy) {
    return new ByteToMessageDecoder() {
      @Override
      protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
        for (int length; (length = in.bytesBefore((byte) '\n')) >= 0; ) {
          out.add(in.readCharSequence(length + 1, UTF_8).toString().strip());
          if (!greedy) return;
        }
      }
    };
  }

  private static ByteBuf text(String text) {
    return Unpooled.copiedBuffer(text, UTF_8);
  }

  private EventExecutorGroup at(Place place) {
    return switch (place) {
      case LOOP -> null;
      case OFFLOADED -> group;
      case QUEUED_ON_LOOP -> loop;
    };
  }

  private static class Listener extends SimpleChannelInboundHandler<Object> {
    final List<String> seen;

    Listener(List<String> seen) {
      this.seen = seen;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, Object message) throws Exception {
      seen.add(message instanceof ByteBuf bytes ? bytes.toString(UTF_8) : message.toString());
      if (!ctx.channel().config().isAutoRead()) ctx.read();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {}
  }

  /** One connection, whose handler starts TLS at the first line. */
  private final class Session {
    final List<String> seen = new CopyOnWriteArrayList<>();
    final Setup setup;
    final SslHandler tls;
    final Net.Wire wire;

    Session(Setup setup) throws IOException {
      this.setup = setup;
      tls = setup.client ? client.newHandler(ALLOC, "localhost", 1) : server.newHandler(ALLOC);
      var starter =
          new Listener(seen) {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, Object line) throws Exception {
              if (seen.isEmpty()) startTls(ctx);
              super.channelRead0(ctx, line);
            }
          };
      wire =
          net.wire(
              loop,
              channel -> {
                channel.config().setAutoRead(!setup.paced);
                channel.pipeline().addLast(at(setup.decoder), "lines", lines(setup.greedy));
                if (setup.paced) channel.pipeline().addLast(new FlowControlHandler());
                channel.pipeline().addLast(at(setup.handler), starter);
                channel.pipeline().addLast(new Listener(seen));
              });
      wire.channel().read();
    }

    private void startTls(ChannelHandlerContext ctx) {
      ChannelPipeline pipeline = ctx.pipeline();
      switch (setup.change) {
        case KEEP -> pipeline.addFirst(tls);
        case REMOVE_BEFORE -> {
          pipeline.remove("lines");
          pipeline.addFirst(tls);
        }
        case REMOVE_AFTER -> pipeline.addFirst(tls).remove("lines");
        case REPLACE_BEFORE -> {
          pipeline.replace("lines", null, lines(false));
          pipeline.addFirst(tls);
        }
        case REPLACE_AFTER -> pipeline.addFirst(tls).replace("lines", null, lines(false));
        case BOTH_LEAVE -> {
          pipeline.remove(ctx.handler()).remove("lines");
          pipeline.addFirst(tls);
        }
        case TLS_IN_ITS_PLACE -> pipeline.replace("lines", null, tls);
      }
      if (!setup.client) ctx.writeAndFlush(text("!")).addListener(_ -> {});
    }

    void send(String plain) throws IOException {
      wire.peer().socket.getOutputStream().write(plain.getBytes(UTF_8));
    }

    void end() throws IOException {
      wire.channel().close();
      net.until("the handlers have left", () -> wire.channel().pipeline().first() == null);
      wire.peer().close();
    }
  }

  private SSLSocket secure(Net.Wire wire, boolean peerIsServer) throws IOException {
    var sockets = (peerIsServer ? jdkServer : jdkClient).getSocketFactory();
    var socket = (SSLSocket) sockets.createSocket(wire.peer().socket, "localhost", 1, true);
    socket.setUseClientMode(!peerIsServer);
    return socket;
  }

  @Test
  void plainTextBehindTheCommandReachesNoHandler() throws Exception {
    for (Setup setup : setups()) {
      for (String injected : List.of("RSET\r\nQUIT\r\n", "RS")) {
        var session = new Session(setup);
        session.send("STARTTLS\r\n" + injected);
        net.until("TLS has failed in " + setup, () -> session.tls.handshakeFuture().isDone());
        session.end();

        assertThat(session.seen).as("%s", setup).containsExactly("STARTTLS");
        assertThat(session.tls.handshakeFuture().cause())
            .as("%s", setup)
            .hasMessageFindingMatch("before TLS had started|not an SSL/TLS record");
      }
    }
  }

  @Test
  void aSoundExchangeGoesOnInsideTls() throws Exception {
    for (Setup setup : setups()) {
      if (setup.greedy) continue;
      var session = new Session(setup);
      session.send("STARTTLS\r\n");
      if (!setup.client)
        assertThat(session.wire.peer().socket.getInputStream().read()).isEqualTo('!');
      SSLSocket peer = secure(session.wire, setup.client);
      assertThatCode(() -> peer.getOutputStream().write("ONE\n".getBytes(UTF_8)))
          .as(() -> setup + ": " + session.tls.handshakeFuture().cause())
          .doesNotThrowAnyException();
      net.until("the line has come in " + setup, () -> session.seen.size() == 2);
      session.end();

      assertThat(session.seen).map(String::strip).containsExactly("STARTTLS", "ONE");
    }
  }

  @Test
  void laterSegmentsAreStoppedEvenIfTheHandshakeEndsWhileTheyWait() throws Exception {
    List<String> seen = new CopyOnWriteArrayList<>();
    var decoded = new AtomicInteger();
    var allQueued = new CountDownLatch(1);
    SslHandler tls = server.newHandler(ALLOC);
    var counter =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object line) {
            ctx.fireChannelRead(line);
            decoded.incrementAndGet();
          }
        };
    var blocking =
        new Listener(seen) {
          @Override
          protected void channelRead0(ChannelHandlerContext ctx, Object line) throws Exception {
            super.channelRead0(ctx, line);
            if (seen.size() > 1) return;
            allQueued.await();
            ctx.pipeline().addFirst(tls);
            ctx.writeAndFlush(text("!"));
            tls.handshakeFuture().sync();
          }
        };
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(new LineBasedFrameDecoder(100), counter)
                    .addLast(group, blocking));
    for (String line : List.of("STARTTLS\n", "RSET\n", "QUIT\n")) {
      int before = decoded.get();
      wire.peer().socket.getOutputStream().write(line.getBytes(UTF_8));
      net.until("the line is queued", () -> decoded.get() > before);
    }
    allQueued.countDown();
    assertThat(wire.peer().socket.getInputStream().read()).isEqualTo('!');
    secure(wire, false).startHandshake();
    net.until("the channel has closed", () -> wire.channel().pipeline().first() == null);

    assertThat(seen).containsExactly("STARTTLS");
    assertThat(tls.sslCloseFuture().cause()).hasMessageContaining("before TLS had started");
  }

  @Test
  void earlierLinesAndTheCommandItselfStillReachASlowHandler() throws Exception {
    for (Place place : Place.values()) {
      List<String> seen = new CopyOnWriteArrayList<>();
      SslHandler tls = server.newHandler(ALLOC);
      var starter =
          new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object line) {
              if (line.equals("STARTTLS")) {
                ctx.pipeline().addFirst(tls);
                ctx.writeAndFlush(text("!"));
              }
              ctx.fireChannelRead(line);
            }
          };
      var slow =
          new Listener(seen) {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, Object line) throws Exception {
              tls.handshakeFuture().await(10_000);
              super.channelRead0(ctx, line);
            }
          };
      Net.Wire wire =
          net.wire(
              loop,
              channel ->
                  channel
                      .pipeline()
                      .addLast(lines(true))
                      .addLast(at(place), starter)
                      .addLast(group.next(), slow));
      wire.peer().socket.getOutputStream().write("EHLO\nNOOP\nSTARTTLS\n".getBytes(UTF_8));
      assertThat(wire.peer().socket.getInputStream().read()).isEqualTo('!');
      secure(wire, false).getOutputStream().write("ONE\n".getBytes(UTF_8));
      net.until("all lines have come", () -> seen.size() == 4);

      assertThat(seen).containsExactly("EHLO", "NOOP", "STARTTLS", "ONE");
    }
  }

  @Test
  void aDecoderThatSniffsTheHelloMayAddTlsAndLeave() throws Exception {
    SslContext plain = Pki.server("server").build();
    for (Place sniffer : Place.values()) {
      for (Place reader : Place.values()) {
        for (boolean refires : List.of(false, true)) {
          List<String> seen = new CopyOnWriteArrayList<>();
          var sniff =
              new ByteToMessageDecoder() {
                @Override
                protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
                  ChannelPipeline pipeline = ctx.pipeline();
                  if (refires) pipeline.addFirst(plain.newHandler(ALLOC));
                  else pipeline.addLast(plain.newHandler(ALLOC));
                  pipeline.addLast(at(reader), lines(false), new Listener(seen)).remove(this);
                  if (refires) pipeline.fireChannelRead(in.readRetainedSlice(in.readableBytes()));
                }
              };
          Net.Wire wire = net.wire(loop, channel -> channel.pipeline().addLast(at(sniffer), sniff));
          secure(wire, false).getOutputStream().write("ONE\n".getBytes(UTF_8));
          net.until("the line has come", () -> !seen.isEmpty());

          assertThat(seen).as("%s %s %s", sniffer, reader, refires).containsExactly("ONE");
        }
      }
    }
  }

  /** As a database's client does, after the server's greeting. */
  @Test
  void aClientMayAskForTlsAndStartItInOneRead() throws Exception {
    for (Place decoder : Place.values()) {
      for (Place handler : Place.values()) {
        List<String> seen = new CopyOnWriteArrayList<>();
        var starter =
            new Listener(seen) {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, Object line) throws Exception {
                super.channelRead0(ctx, line);
                if (seen.size() > 1) return;
                ctx.writeAndFlush(text("S"));
                ctx.pipeline().addFirst(client.newHandler(ALLOC, "localhost", 1));
              }
            };
        Net.Wire wire =
            net.wire(
                loop,
                channel ->
                    channel
                        .pipeline()
                        .addLast(at(decoder), lines(false))
                        .addLast(at(handler), starter));
        wire.peer().socket.getOutputStream().write("HELLO\n".getBytes(UTF_8));
        assertThat(wire.peer().socket.getInputStream().read()).isEqualTo('S');
        secure(wire, true).getOutputStream().write("ONE\n".getBytes(UTF_8));
        net.until("both lines have come", () -> seen.size() == 2);

        assertThat(seen).as("%s %s", decoder, handler).containsExactly("HELLO", "ONE");
      }
    }
  }

  @Test
  void aHelloRightBehindTheCommandReachesTlsThatTakesTheDecodersPlace() throws Exception {
    SslContext plain = Pki.server("server").build();
    for (Place place : Place.values()) {
      for (ChannelHandler tls :
          List.of(
              plain.newHandler(ALLOC), new SniHandler(_ -> plain), new OptionalSslHandler(plain))) {
        List<String> seen = new CopyOnWriteArrayList<>();
        var preamble =
            new ByteToMessageDecoder() {
              @Override
              protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
                out.add(in.readCharSequence(1, UTF_8));
                ctx.pipeline().replace(this, null, tls);
              }
            };
        var address =
            net.serve(
                loop,
                channel ->
                    channel
                        .pipeline()
                        .addLast(at(place), preamble)
                        .addLast(group, new Listener(seen)));
        var channel = net.connect(loop, address, _ -> {});
        channel
            .eventLoop()
            .execute(() -> {
              channel.write(text("S"));
              channel.pipeline().addLast(client.newHandler(ALLOC, "localhost", 1));
              channel.writeAndFlush(text("ONE"));
            });
        net.until("both have come to " + tls + " at " + place, () -> seen.size() == 2);

        assertThat(seen).containsExactly("S", "ONE");
      }
    }
  }

  @Test
  void anOffloadedDecoderGetsNoInputOnceItsReplacementHasJoined() throws Exception {
    List<String> seen = new CopyOnWriteArrayList<>();
    ChannelPipeline pipeline =
        net.wire(loop, channel -> channel.pipeline().addLast(group, "lines", lines(false)))
            .channel()
            .pipeline();
    loop.execute(() -> {
      pipeline.replace("lines", null, new Listener(seen));
      pipeline.fireChannelRead(text("hel\nlo"));
    });
    net.until("input has come", () -> !seen.isEmpty());

    assertThat(seen).containsExactly("hel\nlo");
  }
}

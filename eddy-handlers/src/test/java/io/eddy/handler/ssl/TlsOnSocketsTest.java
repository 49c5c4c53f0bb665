package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.handler.stream.ChunkedStream;
import io.eddy.handler.stream.ChunkedWriteHandler;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.loop.Reactor;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.AsyncMapping;
import io.eddy.util.concurrent.Future;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsOnSocketsTest extends OnEveryDriver {
  private final TlsRecorder events = new TlsRecorder();

  private SocketAddress serve(EventLoopGroup loop, ChannelInitializer.Setup<Channel> rest)
      throws SSLException {
    SslContext context = Pki.server("server").build();
    return net.serve(
        loop,
        channel -> {
          channel.setOption(ChannelOption.SO_SNDBUF, Net.SMALL_BUFFER);
          channel.setOption(ChannelOption.SO_RCVBUF, Net.SMALL_BUFFER);
          channel.pipeline().addLast(context.newHandler(ALLOC));
          rest.initChannel(channel);
        });
  }

  private SocketAddress serve(ChannelHandler handler) throws SSLException {
    return serve(net.loop(), channel -> channel.pipeline().addLast(handler));
  }

  /** The JDK's client, over a plain socket that the test can also reach. */
  private static SSLSocket secure(Peer peer, String protocol) throws IOException {
    SSLContext jdk = Pki.jdk(Pki.client());
    var socket =
        (SSLSocket) jdk.getSocketFactory().createSocket(peer.socket, "localhost", 1, false);
    socket.setEnabledProtocols(new String[] {protocol});
    socket.startHandshake();
    return socket;
  }

  private static void assertReads(SSLSocket socket, int length) throws IOException {
    byte[] bytes = socket.getInputStream().readNBytes(length);
    assertThat(bytes.length).isEqualTo(length);
    assertThat(TestStream.matches(0, bytes)).isTrue();
  }

  private static AtomicLong flood(SSLSocket socket, int length) {
    var sent = new AtomicLong();
    Thread.ofVirtual()
        .start(() -> {
          try {
            for (; sent.get() < length; sent.addAndGet(64 * KB))
              socket.getOutputStream().write(TestStream.bytes(sent.get(), 64 * KB));
          } catch (IOException _) {
            // The reader will miss the bytes.
          }
        });
    return sent;
  }

  @Test
  void aRelayToAPeerThatIsSlowToShakeHandsAndToReadStaysBoundedAndLosesNothing() throws Exception {
    EventLoopGroup loop = net.group(builder -> builder.writeBudget(4 * MB));
    Peer far = net.dial(serve(loop, channel -> channel.pipeline().addLast(events)));
    net.until("the sink is there", () -> events.channel() != null);
    Channel sink = events.channel();
    var source = new CompletableFuture<Channel>();
    SocketAddress relay =
        serve(
            loop,
            channel -> {
              channel.pipeline().addLast(Handlers.onRead((_, data) -> sink.writeAndFlush(data)));
              source.complete(channel);
            });
    AtomicLong sent = flood(secure(net.dial(relay), "TLSv1.3"), 8 * MB);
    Channel paused = source.get();
    net.until(
        "the source is paused",
        () -> loop.submit(() -> Flow.of(paused).isPaused()).syncUninterruptibly().getNow());
    assertThat(sink.isWritable()).isFalse();
    assertThat(sent.get()).isLessThan(5 * MB);
    assertReads(secure(far, "TLSv1.3"), 8 * MB);
    net.until("the sink is writable", sink::isWritable);
  }

  @Test
  void anEchoToAStalledPeerPausesAndLosesNothing() throws Exception {
    EventLoopGroup loop = net.group(builder -> builder.writeBudget(3 * MB));
    SocketAddress echo =
        serve(loop, channel -> channel.pipeline().addLast(Handlers.echo(), events));
    SSLSocket client = secure(net.dial(echo), "TLSv1.3");
    AtomicLong sent = flood(client, 8 * MB);
    net.until(
        "the echo is paused",
        () ->
            loop.submit(() -> Flow.of(events.channel()).isPaused()).syncUninterruptibly().getNow());
    assertThat(sent.get()).isLessThan(4 * MB);
    assertReads(client, 8 * MB);
  }

  @Test
  void oneMessageLargerThanTheBudgetArrivesBeforeTheClose() throws Exception {
    SocketAddress address =
        serve(
            net.group(builder -> builder.writeBudget(2 * MB)),
            channel -> {
              channel.write(TestStream.buffer(0, 6 * MB));
              channel.close();
            });
    SSLSocket client = secure(net.dial(address), "TLSv1.3");
    assertReads(client, 6 * MB);
    assertThat(client.getInputStream().read()).isEqualTo(-1);
  }

  @Test
  void aThreadThatWritesMessagesLargerThanTheBudgetIsSlowed() throws Exception {
    SocketAddress address =
        serve(
            net.group(builder -> builder.writeBudget(2 * MB)),
            channel -> {
              channel.setOption(ChannelOption.STALL_MILLIS, 30_000);
              channel.pipeline().addLast(events);
            });
    SSLSocket client = secure(net.dial(address), "TLSv1.3");
    net.until("the channel is active", () -> events.events.contains("active"));
    Thread writer =
        Thread.ofVirtual()
            .start(() -> {
              for (int at = 0; at < 12 * MB; at += 4 * MB)
                events.channel().writeAndFlush(TestStream.buffer(at, 4 * MB));
            });
    net.until(
        "it waits, or has written all",
        () -> writer.getState() == Thread.State.TIMED_WAITING || !writer.isAlive());
    assertReads(client, 12 * MB);
  }

  @Test
  void writesHeldForAHandshakeCountAgainstTheBudget() throws Exception {
    net.dial(
        serve(
            net.group(builder -> builder.writeBudget(MB)),
            channel -> channel.pipeline().addLast(events)));
    net.until("the channel is active", () -> events.events.contains("active"));
    Channel channel = events.channel();
    List<ChannelFuture> writes = new ArrayList<>();
    channel
        .eventLoop()
        .submit(() -> {
          for (int i = 0; i < 200; i++) writes.add(channel.write(TestStream.buffer(0, 16 * KB)));
        })
        .sync();
    net.until("the channel is gone", events::isFinished);
    assertThat(events.events).contains("unwritable");
    assertThat(writes).allMatch(write -> write.cause() instanceof ChannelEvictedException);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void anUnflushedReplyPrecedesTheAnswerToCloseNotify(String protocol) throws Exception {
    SslContext client = Pki.client().protocols(protocol).build();
    SocketAddress address = serve(Handlers.onRead(ChannelHandlerContext::write));
    net.connect(
        net.loop(),
        address,
        channel -> {
          SslHandler tls = client.newHandler(ALLOC);
          channel.pipeline().addLast(tls, events);
          channel.write(TestStream.buffer(0, 100));
          tls.closeOutbound();
        });
    net.until("the channel is gone", events::isFinished);
    assertThat(events.received()).isEqualTo(100);
    assertThat(events.close.cause()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void theCloseOfTheJdksSocketIsACleanEnd(String protocol) throws Exception {
    SSLSocket client = secure(net.dial(serve(events)), protocol);
    client.getOutputStream().write(TestStream.bytes(0, 10));
    client.close(); // In TLS 1.3 it sends user_canceled first.
    net.until("the channel is gone", events::isFinished);
    assertThat(events.received()).isEqualTo(10);
    assertThat(events.close.cause()).isNull();
    assertThat(events.failures).isEmpty();
  }

  @Test
  void anEndWithoutCloseNotifyIsReportedAndStillGetsTheUnflushedWrites() throws Exception {
    Peer peer = net.dial(serve(events));
    SSLSocket client = secure(peer, "TLSv1.3");
    net.until("the handshake is over", () -> events.handshake != null);
    events.channel().write(TestStream.buffer(0, 100));
    Net.turns(events.channel().eventLoop());
    peer.socket.shutdownOutput();
    assertReads(client, 100);
    net.until("the channel is gone", events::isFinished);
    assertThat(events.close.cause()).hasMessageContaining("truncated");
  }

  @Test
  void aChunkedTransferOutlastsThePeersCloseNotify() throws Exception {
    SocketAddress address =
        serve(
            net.loop(),
            channel -> {
              channel.pipeline().addLast(new ChunkedWriteHandler(), events);
              channel.writeAndFlush(
                  new ChunkedStream(new ByteArrayInputStream(TestStream.bytes(0, 2 * MB))));
            });
    SSLSocket client = secure(net.dial(address), "TLSv1.3");
    client.shutdownOutput();
    net.until("close_notify has come", () -> events.close != null);
    assertReads(client, 2 * MB);
    assertThat(client.getInputStream().read()).isEqualTo(-1);
  }

  @Test
  void aShutdownWaitsForTheHandshakeOfHeldWrites() throws Exception {
    Peer peer = net.dial(serve(events));
    net.until("the channel is active", () -> events.events.contains("active"));
    events.channel().write(TestStream.buffer(0, 100));
    events.channel().eventLoop().shutdownGracefully(0, 5, SECONDS);
    assertReads(secure(peer, "TLSv1.3"), 100);
  }

  @Test
  void aPeerThatLeavesDuringTheHandshakeFailsHeldWrites() throws Exception {
    Peer peer = net.dial(serve(events));
    net.until("the channel is active", () -> events.events.contains("active"));
    ChannelFuture write = events.channel().writeAndFlush(TestStream.buffer(0, 100));
    Net.turns(events.channel().eventLoop());
    peer.close();
    assertThat(write.await().cause()).hasMessageContaining("before its TLS handshake finished");
  }

  @Test
  void halfClosureWorksEvenDuringTheHandshake() throws Exception {
    SocketAddress address =
        serve(
            net.loop(),
            channel -> {
              channel.setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
              channel.pipeline().addLast(events);
            });
    var atClient = new TlsRecorder();
    SslContext context = Pki.client().build();
    Channel client =
        net.connect(
            net.loop(),
            address,
            channel -> {
              channel.pipeline().addLast(context.newHandler(ALLOC), atClient);
            });
    client.write(TestStream.buffer(0, 100));
    ((DuplexChannel) client).shutdownOutput().sync();
    net.until("the input ends", () -> events.events.contains("ChannelInputShutdownEvent"));
    assertThat(events.received()).isEqualTo(100);
    assertThat(events.close.cause()).isNull();
    events.channel().write(TestStream.buffer(0, 200));
    events.channel().eventLoop().shutdownGracefully(0, 5, SECONDS);
    net.until("the client is gone", atClient::isFinished);
    assertThat(atClient.received()).isEqualTo(200);
    assertThat(atClient.close.cause()).isNull();
  }

  @Test
  void aClientWithoutAHostChecksTheAddressThatItDialled() throws Exception {
    SslContext server = Pki.server("other").build();
    SslContext client = Pki.client().build();
    EventLoopGroup loop = net.loop();
    SocketAddress address =
        net.serve(
            loop, channel -> channel.pipeline().addLast(server.newHandler(ALLOC), new Recorder()));
    net.connect(
        loop, address, channel -> channel.pipeline().addLast(client.newHandler(ALLOC), events));
    net.until("the channel is gone", events::isFinished);
    assertThat(events.handshake.cause())
        .hasMessageContaining("does not match the host name 127.0.0.1");
  }

  @Test
  void slowStepsRunElsewhereWhileAutoReadIsOff() throws Exception {
    SslContext server = Pki.server("server").build();
    var steps = new AtomicInteger();
    Executor elsewhere =
        task -> {
          steps.incrementAndGet();
          Thread.ofVirtual().start(task);
        };
    AsyncMapping<String, SslContext> contexts =
        (_, promise) -> {
          elsewhere.execute(() -> promise.setSuccess(server));
          return promise;
        };
    SocketAddress address =
        net.serve(
            net.loop(),
            channel -> {
              channel.config().setAutoRead(false);
              var sni =
                  new SniHandler(contexts) {
                    @Override
                    protected SslHandler newSslHandler(SslContext context, ByteBufAllocator alloc) {
                      return context.newHandler(alloc, elsewhere);
                    }
                  };
              channel.pipeline().addLast(sni);
              channel.write(TestStream.buffer(0, 100));
              channel.close();
            });
    SSLSocket client = secure(net.dial(address), "TLSv1.2");
    assertReads(client, 100);
    assertThat(client.getInputStream().read()).isEqualTo(-1);
    assertThat(steps.get()).isGreaterThan(1);
  }

  @Test
  void repliesToRecordsThatArriveTogetherLeaveTogether() throws Exception {
    List<Long> sentAfterFlush = Collections.synchronizedList(new ArrayList<>());
    SocketAddress address =
        serve(
            Handlers.onRead((ctx, data) -> {
              ctx.writeAndFlush(data);
              sentAfterFlush.add(Flow.of(ctx.channel()).sent());
            }));
    SslHandler tls = Pki.client().build().newHandler(ALLOC);
    Channel client =
        net.connect(net.loop(), address, channel -> channel.pipeline().addLast(tls, events));
    tls.handshakeFuture().sync();
    client
        .eventLoop()
        .submit(() -> {
          var batch = (Reactor) client.eventLoop();
          batch.beginBatch();
          for (int i = 0; i < 5; i++) client.writeAndFlush(TestStream.buffer(i, 1));
          batch.endBatch();
        })
        .sync();
    net.until("all is echoed", () -> events.received() == 5 && sentAfterFlush.size() == 5);
    assertThat(sentAfterFlush.subList(0, 4)).containsOnly(sentAfterFlush.getFirst());
  }

  @Test
  void aSlowStepThatBlocksLeavesTheLoopFree() throws Exception {
    var entered = new CompletableFuture<Void>();
    var released = new CompletableFuture<Void>();
    Executor elsewhere =
        task -> {
          Thread.ofPlatform().daemon().start(task);
          entered.join(); // The step wins the race for the engine's lock.
        };
    SslHandler tls = Pki.server("server").build().newHandler(ALLOC, elsewhere);
    tls.engine()
        .setHandshakeApplicationProtocolSelector((_, _) -> {
          entered.complete(null);
          released.join();
          return "h2";
        });
    EventLoopGroup loop = net.loop();
    SocketAddress address = net.serve(loop, channel -> channel.pipeline().addLast(tls, events));
    SslContext client =
        Pki.client()
            .applicationProtocolConfig(
                Pki.alpn(ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE, "h2"))
            .build();
    net.connect(
        net.loop(),
        address,
        channel -> channel.pipeline().addLast(client.newHandler(ALLOC), new Recorder()));
    try {
      net.until("the step has begun", entered::isDone);
      assertThat(loop.submit(() -> {}).await(5, SECONDS)).as("the loop runs tasks").isTrue();
    } finally {
      released.complete(null);
    }
    tls.handshakeFuture().sync();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShutdownBehindACloseStillWaitsForHeldWrites(boolean sni) throws Exception {
    SslContext context = Pki.server("server").build();
    SocketAddress address =
        net.serve(
            net.loop(),
            channel -> {
              channel
                  .pipeline()
                  .addLast(sni ? new SniHandler(_ -> context) : context.newHandler(ALLOC), events);
              channel.write(TestStream.buffer(0, 100));
              channel.close();
              ((DuplexChannel) channel).shutdownOutput();
            });
    assertReads(secure(net.dial(address), "TLSv1.3"), 100);
  }

  @Test
  void inputWaitsInTheKernelUntilAHelloHandlerHasLeft() throws Exception {
    var lookedUp = new CompletableFuture<ChannelHandlerContext>();
    var hello =
        new SslClientHelloHandler<Void>() {
          @Override
          protected Future<Void> lookup(ChannelHandlerContext ctx, ByteBuf clientHello) {
            return ctx.executor().newSucceededFuture(null);
          }

          @Override
          protected void onLookupComplete(ChannelHandlerContext ctx, Future<Void> future) {
            lookedUp.complete(ctx);
          }

          int held() {
            return actualReadableBytes();
          }
        };
    var passedOn = new AtomicInteger();
    EventLoopGroup loop = net.loop();
    ChannelHandler count =
        Handlers.onRead((_, data) -> {
          passedOn.addAndGet(data.readableBytes());
          data.release();
        });
    Peer peer = net.dial(net.serve(loop, channel -> channel.pipeline().addLast(hello, count)));
    byte[] record = {Records.HANDSHAKE, 3, 3, 0, 4, 1, 0, 0, 0};
    peer.socket.getOutputStream().write(record);
    net.until("the lookup is over", lookedUp::isDone);
    peer.socket.getOutputStream().write(new byte[1000]);
    Net.turns(loop.next());
    assertThat(loop.submit(hello::held).get()).isEqualTo(record.length);
    lookedUp.get().pipeline().remove(hello);
    net.until("all is passed on", () -> passedOn.get() == record.length + 1000);
  }

  @Test
  void aHandlerOnAnotherLoopSendsItsWritesAndThenCloseNotify() throws Exception {
    SslHandler tls = Pki.server("server").build().newHandler(ALLOC);
    EventLoopGroup elsewhere = net.loop();
    SocketAddress address =
        net.serve(
            net.loop(),
            channel -> {
              channel.pipeline().addLast(elsewhere, tls).addLast(new Recorder());
              channel.write(TestStream.buffer(0, 100_000));
              ((DuplexChannel) channel).shutdownOutput();
            });
    SslContext client = Pki.client().build();
    net.connect(
        net.loop(),
        address,
        channel -> channel.pipeline().addLast(client.newHandler(ALLOC), events));
    net.until("the client is gone", events::isFinished);
    assertThat(events.received()).isEqualTo(100_000);
    assertThat(events.close.cause()).isNull();
  }

  @Test
  void aCloseFromInFrontOfTheHandlerStillSendsWritesAndCloseNotify() throws Exception {
    SslHandler tls = Pki.client().build().newHandler(ALLOC);
    Channel client =
        net.connect(
            net.loop(), serve(events), channel -> channel.pipeline().addLast(tls, new Recorder()));
    tls.handshakeFuture().sync();
    client.write(TestStream.buffer(0, 100));
    client.pipeline().context(tls).close();
    net.until("the server's channel is gone", events::isFinished);
    assertThat(events.received()).isEqualTo(100);
    assertThat(events.close.cause()).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHandshakeGoesOnWhenAutoReadIsTurnedOffDuringIt(boolean sni) throws Exception {
    SslContext context = Pki.server("server").build();
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(sni ? new SniHandler(_ -> context) : context.newHandler(ALLOC))
                    .addLast(events));
    Net.turns(wire.channel().eventLoop());
    wire.channel().config().setAutoRead(false);
    Net.turns(wire.channel().eventLoop());
    secure(wire.peer(), "TLSv1.2");

    net.until("the handshake has ended", () -> events.handshake != null);
    assertThat(events.handshake.cause()).isNull();
  }

  @Test
  void withFastOpenTheHelloIsWrittenBeforeTheConnect() throws Exception {
    assumeTrue(transport != Transport.NIO);
    SslHandler tls = Pki.client().build().newHandler(ALLOC);
    var early = new AtomicInteger();
    var watch =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            if (!ctx.channel().isActive()) early.incrementAndGet();
            ctx.write(message, promise);
          }
        };
    net.connect(
        net.loop(),
        serve(events),
        channel -> {
          channel.setOption(ChannelOption.TCP_FASTOPEN_CONNECT, true);
          channel.config().setAutoRead(false);
          channel.pipeline().addLast(watch, tls, new Recorder());
        });
    tls.handshakeFuture().sync();
    assertThat(early).hasValue(1);
  }

  @Test
  void aClientThatTurnsAutoReadOffOnceActiveStillShakesHands() throws Exception {
    SslHandler tls = Pki.client().build().newHandler(ALLOC, "localhost", 1);
    var stopper =
        new TlsRecorder() {
          @Override
          public void channelActive(ChannelHandlerContext ctx) {
            ctx.channel().config().setAutoRead(false);
          }
        };
    net.connect(net.loop(), serve(events), channel -> channel.pipeline().addLast(tls, stopper));

    net.until("the handshake has ended", () -> tls.handshakeFuture().isDone());
    assertThat(tls.handshakeFuture().cause()).isNull();
  }
}

package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.buffer.UnpooledByteBufAllocator;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these would end the JVM, or harm another connection, if the provider were careless. */
class NativeSafetyTest {
  private static ByteBuffer room() {
    return ByteBuffer.allocate(40_000);
  }

  @Test
  void aCallbackMayThrowCloseReleaseOrReenter() throws Exception {
    List<Consumer<EmbeddedChannel>> misdeeds =
        List.of(
            _ -> {
              throw new OutOfMemoryError("pretended");
            },
            EmbeddedChannel::close,
            channel -> ReferenceCountUtil.release(Pair.engine(channel)),
            channel -> Pair.engine(channel).closeOutbound(),
            channel -> {
              SSLEngine engine = Pair.engine(channel);
              var record = ByteBuffer.wrap(new byte[] {22, 3, 3, 0, 1, 0});
              assertThatThrownBy(() -> engine.unwrap(record, room()))
                  .hasMessageContaining("middle");
            });
    for (Consumer<EmbeddedChannel> misdeed : misdeeds) {
      var trust = new Trust();
      SslContext client = Pki.client().trustManager(trust).build();
      SslHandler tls = client.newHandler(ALLOC, "localhost", 1);
      try (var pair = new Pair(tls, Pki.server("server").build().newHandler(ALLOC))) {
        trust.action = () -> misdeed.accept(pair.client);
        pair.deliver(Pair.sentBy(pair.client), pair.server);
        pair.deliver(Pair.sentBy(pair.server), pair.client);
        pair.client.runPendingTasks();
        assertThat(trust.calls).hasSize(1);
        assertThat(tls.engine().isOutboundDone()).as("%d", misdeeds.indexOf(misdeed)).isTrue();
      }
    }
  }

  @Test
  void aCallbackMayRunAHandshakeOfItsOwn() throws Exception {
    SslContext inner = Pki.client().build();
    SslContext untrusted = Pki.server("other").build();
    var trust = new Trust();
    trust.action = () -> Pair.of(inner, untrusted).close();
    try (Pair pair = Pair.of(Pki.client().trustManager(trust), Pki.server("server"))) {
      pair.client.writeAndFlush(TestStream.buffer(0, 10));
      assertThat(pair.exchange().atServer.received()).isEqualTo(10);
    }
  }

  @Test
  void aCloseDoesNotWaitForAStepOnAnotherThreadNorFreeWhatItUses() throws Exception {
    var entered = new CompletableFuture<Void>();
    var released = new CompletableFuture<Void>();
    var keys =
        new Keys(_ -> {
          entered.complete(null);
          released.join();
          return "server";
        });
    List<Thread> steps = new ArrayList<>();
    SslContext context = SslContextBuilder.forServer(keys).build();
    SslHandler server =
        context.newHandler(ALLOC, step -> steps.add(Thread.ofPlatform().start(step)));
    try (var pair = new Pair(Pki.client().build().newHandler(ALLOC, "localhost", 1), server)) {
      pair.deliver(Pair.sentBy(pair.client), pair.server);
      entered.join();
      pair.server.close();
      ReferenceCountUtil.release(context);
      assertThat(server.handshakeFuture().cause()).hasMessageContaining("was closed");
      released.complete(null);
      steps.getFirst().join();
    }
  }

  @Test
  void anEngineIsOnlyClosedAfterItsRelease() throws Exception {
    SSLEngine engine;
    try (Pair pair = Pair.of(Pki.client(), Pki.server("server"))) {
      engine = Pair.engine(pair.client);
    }
    assertThat(engine.wrap(room(), room()).getStatus()).isEqualTo(Status.CLOSED);
    assertThat(engine.unwrap(room(), room()).getStatus()).isEqualTo(Status.CLOSED);
    assertThatThrownBy(engine::beginHandshake).isInstanceOf(SSLException.class);
    engine.closeInbound();
    engine.closeOutbound();
    assertThat(engine.getSession().getPeerCertificates()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aDamagedFlightFailsOnlyItsOwnConnection(String protocol) throws Exception {
    var client =
        (OpenSslContext)
            Pki.client().protocols(protocol).keyManager(new Keys(_ -> "server")).build();
    client.sessionContext().setSessionCacheEnabled(false);
    SslContext server =
        Pki.server("server")
            .trustManager(Pki.file("ca.crt"))
            .clientAuth(ClientAuth.REQUIRE)
            .build();
    var random = new Random(18);
    int failures = 0;
    try (Pair healthy = Pair.of(client, server)) {
      for (int round = 0; round < 150; round++) {
        try (var pair =
            new Pair(client.newHandler(ALLOC, "localhost", 1), server.newHandler(ALLOC))) {
          for (int flight = 0, damaged = random.nextInt(4); flight < 5; flight++) {
            byte[] bytes = Pair.sentBy(flight % 2 == 0 ? pair.client : pair.server);
            if (flight == damaged)
              bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
            pair.deliver(bytes, flight % 2 == 0 ? pair.server : pair.client);
          }
          for (TlsRecorder side : List.of(pair.atClient, pair.atServer)) {
            assertThat(side.failures)
                .allMatch(failure -> failure.getCause() instanceof SSLException);
            failures += side.failures.size();
          }
        }
        healthy.client.writeAndFlush(TestStream.buffer(round, 1));
        assertThat(healthy.exchange().atServer.received()).isEqualTo(round + 1);
      }
    }
    assertThat(failures).isGreaterThan(140);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyKindOfBufferArrivesAndShowsNoOtherBytes(boolean ownAllocator) throws Exception {
    var random = new Random(18);
    var client = new EmbeddedChannel();
    var server = new EmbeddedChannel();
    for (EmbeddedChannel channel : List.of(client, server)) {
      if (ownAllocator) channel.config().setAllocator(new UnpooledByteBufAllocator(false));
    }
    client.pipeline().addLast(Pki.client().build().newHandler(ALLOC, "localhost", 1));
    server.pipeline().addLast(Pki.server("server").build().newHandler(ALLOC));
    long sent = 0;
    long received = 0;
    for (int round = 0; round < 200; round++) {
      for (int writes = 1 + random.nextInt(3); writes > 0; writes--) {
        int size = List.of(0, 1, 100, 16_383, 16_384, 16_385, 50_000).get(random.nextInt(7));
        client.write(someBuffer(random.nextInt(4), TestStream.bytes(sent, size)));
        sent += size;
      }
      client.flush();
      for (ByteBuf next; (next = client.readOutbound()) != null; ) server.writeInbound(next);
      for (ByteBuf next; (next = server.readOutbound()) != null; ) client.writeInbound(next);
      for (ByteBuf next; (next = server.readInbound()) != null; next.release()) {
        if (!ownAllocator) assertThat(next.capacity()).isEqualTo(next.writerIndex());
        byte[] bytes = new byte[next.readableBytes()];
        next.readBytes(bytes);
        assertThat(TestStream.matches(received, bytes)).isTrue();
        received += bytes.length;
      }
    }
    assertThat(received).isEqualTo(sent);
    client.finishAndReleaseAll();
    server.finishAndReleaseAll();
  }

  private static ByteBuf someBuffer(int kind, byte[] bytes) {
    int half = bytes.length / 2;
    return switch (kind) {
      case 0 -> Unpooled.wrappedBuffer(bytes);
      case 1 ->
          ALLOC
              .directBuffer()
              .writeInt(7)
              .writeBytes(bytes)
              .slice(3, bytes.length + 1)
              .skipBytes(1);
      case 2 -> Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
      default ->
          ALLOC
              .compositeBuffer()
              .addComponent(true, ALLOC.directBuffer().writeBytes(bytes, 0, half))
              .addComponent(true, Unpooled.wrappedBuffer(bytes, half, bytes.length - half));
    };
  }

  /** Answers a hello at every depth of a full stack, and then exits while handshakes go on. */
  static final class Extremes {
    private static SslContext server;
    private static byte[] hello;
    private static int answered;
    private static int overflowed;

    public static void main(String[] args) throws Exception {
      server = Pki.server("server").build();
      ByteBuffer wire = room();
      Pki.client().build().newEngine(ALLOC, "localhost", 1).wrap(ByteBuffer.allocate(0), wire);
      hello = new byte[wire.position()];
      wire.get(0, hello);
      answer();
      answered = 0;
      Thread deep = new Thread(null, Extremes::descend, "deep", 256 << 10);
      deep.start();
      deep.join();
      System.out.println("answered " + answered + ", overflowed " + (overflowed > 0));
      for (int i = 0; i < 4; i++) Thread.ofPlatform().daemon().start(Extremes::answerForever);
      Await.until("they are busy", () -> count() > 40);
    }

    private static synchronized int count() {
      return answered;
    }

    private static void answer() throws SSLException {
      server.newEngine(ALLOC).unwrap(ByteBuffer.wrap(hello), room());
      synchronized (Extremes.class) {
        answered++;
      }
    }

    private static void answerForever() {
      try {
        while (true) answer();
      } catch (SSLException failure) {
        throw new AssertionError(failure);
      }
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void descend() {
      try {
        descend();
      } catch (StackOverflowError _) {
        // This is the bottom.
      }
      try {
        if (answered < 3) answer();
      } catch (StackOverflowError | SSLException _) {
        overflowed++;
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:TieredStopAtLevel=1", "-XX:+TieredCompilation"})
  void aFullStackAndAnExitInMidHandshakeDoNotCrash(String compiler) throws Exception {
    ChildJvm child = ChildJvm.run(Extremes.class, NativeMemoryTest.flags(compiler));
    assertThat(child.output()).contains("answered 3, overflowed true");
    assertThat(child.exitCode()).as(child.output()).isZero();
  }
}

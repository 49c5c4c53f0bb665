package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.WINDOW;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static io.eddy.handler.codec.http2.RawPeer.parse;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.internal.loop.Budget;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.DefaultEventExecutorGroup;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs real loops: the budget, other threads and a group's shutdown. */
class OnSocketsTest extends OnEveryDriver {
  private static final String OK = ":status=200";

  private final BlockingQueue<Seen> streams = new LinkedBlockingQueue<>();

  private SocketAddress serve(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup) {
    return net.serve(
        group,
        channel ->
            channel
                .pipeline()
                .addLast(
                    Http2FrameCodecBuilder.forServer().build(),
                    new Http2MultiplexHandler(ChannelInitializer.of(setup)),
                    new Seen()));
  }

  private SocketAddress serve(EventLoopGroup group) {
    return serve(
        group,
        stream -> {
          var seen = new Seen();
          stream.pipeline().addLast(seen);
          streams.add(seen);
        });
  }

  private RawPeer dial(SocketAddress address) throws IOException {
    RawPeer peer = new RawPeer(net.dial(address)).startAsClient(new Http2Settings());
    peer.ping();
    return peer;
  }

  private Client connect(SocketAddress address) {
    var client = new Client();
    net.connect(net.loop(), address, client::install);
    return client;
  }

  /** A loaded machine can hold a loop up for long enough to be reported. */
  private void assertNothingWasLogged() {
    assertThat(logs.lines()).allMatch(line -> line.contains("blocked"));
  }

  private Seen nextStream() {
    Await.until(
        "a stream has its request", () -> !streams.isEmpty() && !streams.peek().events.isEmpty());
    return streams.remove();
  }

  /** Writes from the loop, which cannot be made to wait. Returns the last write. */
  private static ChannelFuture answer(Channel stream, int length) {
    return stream
        .eventLoop()
        .submit(() -> {
          ChannelFuture last = stream.write(head(OK, false));
          for (int at = 0; at < length; at += 64 * KB)
            last =
                stream.writeAndFlush(
                    body(at, Math.min(64 * KB, length - at), at + 64 * KB >= length));
          return last;
        })
        .syncUninterruptibly()
        .getNow();
  }

  @Test
  void bodiesAndTrailersAreEchoedOnManyStreamsAtOnce() {
    Client client = connect(net.serve(net.loop(), Site::install));
    List<Seen> echoes =
        IntStream.range(0, 20)
            .mapToObj(i ->
                client.send(
                    head(POST + "echo", false), body(0, 50_000 * i, false), head("n=" + i, true)))
            .toList();
    for (int i = 0; i < echoes.size(); i++) {
      assertThat(echoes.get(i).awaitClose()).containsExactly(OK, "n=" + i + " end", "closed");
      assertThat(echoes.get(i).received()).isEqualTo(50_000L * i);
    }
    assertNothingWasLogged();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1_000_000})
  void aClientUpgradesAndGoesOnWithStreams(int length) {
    var client = new Client();
    client.upgrade(net, net.serve(net.loop(), Site::installCleartext), "/echo", length);
    assertThat(client.upgraded.awaitClose().getFirst()).startsWith(OK);
    assertThat(client.upgraded.received()).isEqualTo(length);
    assertThat(client.get("/bytes/200000").awaitClose())
        .containsExactly(OK, "end after 200000", "closed");
    assertNothingWasLogged();
  }

  @Test
  void dataThatWaitsForAWindowCountsAgainstTheBudget() throws Exception {
    RawPeer peer = dial(serve(net.loop()));
    long before = Budget.PROCESS.used();
    peer.headers(1, GET, true);
    ChannelFuture write = answer(nextStream().channel, 8 * MB);
    net.until("it is counted once", () -> Math.abs(Budget.PROCESS.used() - before - 8 * MB) < MB);
    peer.windows(1, 8 * MB).until("DATA 1 \\d+ end");
    assertThat(peer.received(1)).isEqualTo(8 * MB);
    write.sync();
    net.until("the budget is given back", () -> Budget.PROCESS.used() - before < MB);
  }

  @Test
  void aStalledStreamIsEvictedAndItsConnectionGoesOn() throws Exception {
    RawPeer peer = dial(serve(net.group(builder -> builder.writeBudget(4 * MB))));
    peer.window(0, 100 * MB).headers(1, GET, true);
    ChannelFuture small = answer(nextStream().channel, 200_000);
    peer.headers(3, GET, true);
    Seen hog = nextStream();
    ChannelFuture large = answer(hog.channel, 16 * MB);
    assertThat(peer.until("RESET 3 .*"))
        .noneMatch(text -> text.matches("GOAWAY.*|RESET 1.*|DATA 3 \\d+ end"));
    assertThat(large.await().cause()).isInstanceOf(ChannelEvictedException.class);
    hog.awaitClose();
    peer.window(1, MB).until("DATA 1 \\d+ end");
    assertThat(peer.received(1)).isEqualTo(200_000);
    small.sync();
  }

  @Test
  void unreadStreamsAreEvictedAndTheirConnectionGoesOn() throws Exception {
    RawPeer peer = dial(serve(net.group(builder -> builder.writeBudget(2 * MB))));
    List<String> replies = new ArrayList<>();
    for (int id = 1; id < 200; id += 2) {
      peer.headers(id, POST, false);
      Channel stream = nextStream().channel;
      stream.eventLoop().submit(() -> stream.config().setAutoRead(false)).sync();
      replies.addAll(peer.data(id, 0, 60_000, false).ping());
    }
    if (replies.stream().noneMatch(text -> text.startsWith("RESET")))
      replies.addAll(peer.until("RESET.*"));
    replies.addAll(peer.ping());
    assertThat(replies).noneMatch(text -> text.startsWith("GOAWAY"));
  }

  @Test
  void aPeerThatOpensItsWindowsAndReadsNothingCostsAStreamFirst() throws Exception {
    RawPeer peer = dial(serve(net.group(builder -> builder.writeBudget(4 * MB))));
    peer.headers(1, GET, true).windows(1, 1000 * MB);
    ChannelFuture write = answer(nextStream().channel, 64 * MB);
    assertThat(write.await().cause()).isInstanceOf(ChannelEvictedException.class);
    peer.until("RESET 1 .*");
    assertThat(peer.ping()).isEmpty();
  }

  @Test
  void theConnectionApiEvictsAStreamBeforeItsConnection() throws Exception {
    var lastWrites = new java.util.concurrent.ConcurrentHashMap<Integer, ChannelFuture>();
    var reported = new CompletableFuture<Http2Exception.StreamException>();
    var state = new DefaultHttp2Connection(true);
    var encoder = new DefaultHttp2ConnectionEncoder(state, new DefaultHttp2FrameWriter());
    var decoder = new DefaultHttp2ConnectionDecoder(state, encoder, new DefaultHttp2FrameReader());
    decoder.frameListener(
        new Http2FrameAdapter() {
          @Override
          public void onHeadersRead(
              ChannelHandlerContext ctx,
              int id,
              Http2Headers headers,
              int dependency,
              short weight,
              boolean exclusive,
              int padding,
              boolean isLast) {
            encoder.writeHeaders(ctx, id, parse(OK), 0, false, ctx.newPromise());
            int count = headers.getInt("x-count");
            for (int i = 0; i < count && state.stream(id) != null; i++)
              lastWrites.put(
                  id,
                  encoder.writeData(
                      ctx,
                      id,
                      TestStream.buffer(64L * KB * i, 64 * KB),
                      0,
                      i == count - 1,
                      ctx.newPromise()));
          }
        });
    var handler =
        new Http2ConnectionHandler(decoder, encoder, new Http2Settings()) {
          @Override
          protected void onStreamError(
              ChannelHandlerContext ctx,
              boolean outbound,
              Throwable cause,
              Http2Exception.StreamException error) {
            reported.complete(error);
            super.onStreamError(ctx, outbound, cause, error);
          }
        };
    RawPeer peer =
        dial(
            net.serve(
                net.group(builder -> builder.writeBudget(4 * MB)),
                channel -> channel.pipeline().addLast(handler)));
    peer.window(0, 100 * MB)
        .headers(1, GET + "|x-count=4", true)
        .headers(3, GET + "|x-count=256", true);
    assertThat(peer.until("RESET 3 .*")).noneMatch(text -> text.matches("GOAWAY.*|RESET 1.*"));
    peer.window(1, MB).until("DATA 1 \\d+ end");
    assertThat(peer.received(1)).isEqualTo(256 * KB);
    assertThat(lastWrites.get(3).cause()).isInstanceOf(ChannelEvictedException.class);
    assertThat(reported.getNow(null).streamId()).isEqualTo(3);
    lastWrites.get(1).sync();
  }

  @Test
  void streamsThatWaitForRoomCountAgainstTheBudgetAndAreEvictedUnheardOf() throws Exception {
    var client = new Client();
    Net.Wire wire =
        net.wire(
            net.group(builder -> builder.writeBudget(4 * MB)),
            channel ->
                client.install(
                    channel,
                    Http2FrameCodecBuilder.forClient().encoderEnforceMaxConcurrentStreams(true)));
    RawPeer peer =
        new RawPeer(wire.peer()).startAsServer(new Http2Settings().maxConcurrentStreams(1));
    client.get("/");
    Seen waiting = client.send();
    assertThat(answer(waiting.channel, 16 * MB).await().cause())
        .isInstanceOf(ChannelEvictedException.class);
    waiting.awaitClose();
    client.get("/");
    peer.until("HEADERS 3 .*");
    assertThat(peer.headers(3, OK, true).until("HEADERS 7 .*")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {64 << 10, 16 << 20})
  void aThreadThatWritesFasterThanThePeerReadsIsSlowedAndLosesNothing(int size) {
    Client client = connect(serve(net.group(builder -> builder.writeBudget(8 * MB))));
    Seen response = client.get("/");
    Channel stream = nextStream().channel;
    stream.config().setOption(ChannelOption.STALL_MILLIS, 30_000);
    stream.write(head(OK, false));
    for (int at = 0; at < 32 * MB; at += size) stream.writeAndFlush(body(at, size, false));
    stream.write(body(0, 0, true));
    stream.close();
    assertThat(response.awaitClose()).containsExactly(OK, "end after " + 32 * MB, "closed");
  }

  @Test
  void threadsShareAConnection() throws Exception {
    Client client = connect(net.serve(net.loop(), Site::install));
    try (var threads = java.util.concurrent.Executors.newFixedThreadPool(4)) {
      var done =
          IntStream.range(0, 40)
              .mapToObj(_ ->
                  threads.submit(() -> {
                    Seen echo = client.send(head(POST + "echo", false));
                    for (int at = 0; at < 100_000; at += 1000)
                      echo.channel.writeAndFlush(body(at, 1000, at == 99_000));
                    return echo.awaitClose();
                  }))
              .toList();
      for (var each : done)
        assertThat(each.get()).containsExactly(OK, "end after 100000", "closed");
    }
  }

  @Test
  void offloadedHandlersEchoEveryByte() {
    var executors = new DefaultEventExecutorGroup(2);
    try {
      Client client =
          connect(serve(net.loop(), stream -> stream.pipeline().addLast(executors, new Site())));
      List<Seen> echoes =
          IntStream.range(0, 8)
              .mapToObj(_ -> client.send(head(POST + "echo", false), body(0, MB, true)))
              .toList();
      for (Seen echo : echoes)
        assertThat(echo.awaitClose()).containsExactly(OK, "end after " + MB, "closed");
    } finally {
      executors.shutdownGracefully(0, 30, SECONDS).syncUninterruptibly();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream and connection", "connection", "group"})
  void aCloseSendsWhatWasWrittenEvenUnflushed(String what) throws Exception {
    EventLoopGroup group = net.loop();
    RawPeer peer = dial(serve(group));
    peer.headers(1, GET, true);
    Channel stream = nextStream().channel;
    stream.write(head(OK, false));
    ChannelFuture write = stream.write(body(0, 2 * MB, true));
    if (what.startsWith("stream")) stream.close();
    if (what.equals("group")) group.shutdownGracefully(0, 60, SECONDS);
    else stream.parent().close();
    peer.until("GOAWAY 1 NO_ERROR");
    assertThat(peer.windows(1, 2 * MB).drain().getLast()).matches("DATA 1 \\d+ end");
    assertThat(peer.received(1)).isEqualTo(2 * MB);
    write.sync();
    assertNothingWasLogged();
  }

  @Test
  void aCloseGivesUpOnAPeerThatOpensNoWindow() throws Exception {
    RawPeer peer = dial(serve(net.loop()));
    peer.headers(1, GET, true);
    Channel stream = nextStream().channel;
    ChannelFuture write = answer(stream, MB);
    stream.parent().config().setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 100);
    stream.parent().close();
    assertThat(peer.drain()).contains("GOAWAY 1 NO_ERROR");
    assertThat(peer.received(1)).isEqualTo(WINDOW);
    assertThat(write.await().cause()).isInstanceOf(ClosedChannelException.class);
    Await.until("it is logged", () -> logs.has("closed with data unsent"));
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 500_000})
  void aCancelledDownloadIsNoWarning(int length) throws Exception {
    RawPeer peer = dial(serve(net.loop()));
    peer.headers(1, GET, true);
    Seen stream = nextStream();
    answer(stream.channel, length);
    peer.reset(1).ping();
    stream.awaitClose();
    Net.turns(stream.channel.eventLoop());
    assertNothingWasLogged();
  }

  @Test
  void aPeerThatVanishesEndsEveryStreamAndWrite() throws Exception {
    Peer socket = net.dial(serve(net.loop()));
    RawPeer peer = new RawPeer(socket).startAsClient(new Http2Settings());
    List<Seen> open = new ArrayList<>();
    List<ChannelFuture> writes = new ArrayList<>();
    for (int id = 1; id < 20; id += 2) {
      peer.headers(id, POST, false).data(id, 0, 1000, false);
      open.add(nextStream());
      writes.add(answer(open.getLast().channel, MB));
    }
    socket.reset();
    open.forEach(Seen::awaitClose);
    for (ChannelFuture write : writes)
      assertThat(write.await().cause()).isInstanceOf(IOException.class);
    assertNothingWasLogged();
  }

  @Test
  void aGroupsShutdownDoesNotWaitForOpenStreams() throws Exception {
    EventLoopGroup group = net.loop();
    RawPeer peer =
        dial(
            net.serve(
                group,
                channel ->
                    channel
                        .pipeline()
                        .addLast(
                            new Http2ConnectionHandlerBuilder()
                                .gracefulShutdownTimeoutMillis(-1)
                                .frameListener(new Http2FrameAdapter())
                                .build())));
    peer.headers(1, GET, true).ping();
    group.shutdownGracefully(0, 600, SECONDS);
    assertThat(peer.drain()).containsExactly("GOAWAY 1 NO_ERROR");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void unreadFramesThatNeedNoWindowCountAgainstTheBudget(boolean asHeaders) throws Exception {
    RawPeer peer = dial(serve(net.group(builder -> builder.writeBudget(2 * MB))));
    List<String> replies = new ArrayList<>();
    for (int id = 1; id < 400; id += 2) {
      peer.headers(id, POST, false);
      Channel stream = nextStream().channel;
      stream.eventLoop().submit(() -> stream.config().setAutoRead(false)).sync();
      if (asHeaders) peer.headers(id, "trailer-x=" + "a".repeat(16_000), true);
      else peer.send(99, 0, id, new byte[16_000]);
      replies.addAll(peer.ping());
    }
    assertThat(replies)
        .anyMatch(text -> text.startsWith("RESET"))
        .noneMatch(text -> text.startsWith("GOAWAY"));
  }
}

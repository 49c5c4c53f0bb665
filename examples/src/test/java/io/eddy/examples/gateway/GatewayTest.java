package io.eddy.examples.gateway;

import static java.net.http.HttpResponse.BodyHandlers.ofByteArray;
import static java.net.http.HttpResponse.BodyHandlers.ofInputStream;
import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.eddy.handler.ssl.JdkSslContext;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Net;
import io.eddy.testkit.TestStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayTest {
  private static final Duration SOON = ofMillis(300);
  private static final Duration NEVER = ofMinutes(5);

  /** One connection, so that a place that is not given back stops the next request. */
  private static final Limits PATIENT = new Limits(1, NEVER, NEVER, NEVER, NEVER, NEVER, NEVER);

  private static final Limits SOON_IDLE =
      new Limits(3, NEVER, NEVER, NEVER, ofSeconds(1), NEVER, NEVER);

  /** Far more than the kernel's buffers hold. */
  private static final int LARGE = 32 << 20;

  private static final String UPGRADE = "Connection: Upgrade\nUpgrade: websocket\n\n";

  private static SelfSignedCertificate keys;
  private static SslContext tls;
  private static SSLContext trusting;

  private final List<AutoCloseable> opened = new ArrayList<>();
  private final Net net = new Net(Transport.best());
  private final Logs logs = new Logs();
  private ServerSocket upstream;
  private InetSocketAddress address;

  @BeforeAll
  static void makeKeys() throws Exception {
    keys = new SelfSignedCertificate("localhost", "EC", 256);
    tls = SslContextBuilder.forServer(keys.key(), keys.cert()).build();
    trusting = trusting(keys.certificate());
  }

  private static SSLContext trusting(File certificate) throws IOException {
    return ((JdkSslContext) SslContextBuilder.forClient().trustManager(certificate).build())
        .context();
  }

  @BeforeEach
  void listen() throws IOException {
    upstream = own(new ServerSocket());
    upstream.setReceiveBufferSize(Net.SMALL_BUFFER);
    upstream.setSoTimeout((int) Await.PATIENCE.toMillis());
    upstream.bind(net.anyPort(), 1);
  }

  @AfterEach
  void closeAll() throws Exception {
    net.close();
    for (AutoCloseable each : opened) each.close();
    logs.close();
  }

  private <T extends AutoCloseable> T own(T resource) {
    opened.add(resource);
    return resource;
  }

  private Gateway start(Limits limits) {
    return start(limits, (InetSocketAddress) upstream.getLocalSocketAddress());
  }

  private Gateway start(Limits limits, InetSocketAddress server) {
    var gateway = new Gateway(net.loop(), tls, net.anyPort(), server, limits);
    address = gateway.address();
    return gateway;
  }

  private Wire client() throws IOException {
    return client(trusting);
  }

  private Wire client(SSLContext trust) throws IOException {
    Wire client = own(new Wire(trust.getSocketFactory().createSocket()));
    client.socket.setReceiveBufferSize(Net.SMALL_BUFFER);
    client.socket.connect(address);
    return client;
  }

  /** The gateway's next connection, with the request's head read. */
  private Wire asked() throws IOException {
    Wire server = accept();
    server.head();
    return server;
  }

  private Wire accept() throws IOException {
    return own(new Wire(upstream.accept()));
  }

  /** Makes one exchange, and returns the upstream's end of the connection that is now pooled. */
  private Wire warmUp(Wire client) throws IOException {
    client.get("/");
    Wire server = asked().ok("warm");
    client.until("warm");
    return server;
  }

  private HttpClient jdkClient() {
    HttpClient client =
        HttpClient.newBuilder().sslContext(trusting).proxy(HttpClient.Builder.NO_PROXY).build();
    own(client::shutdownNow);
    return client;
  }

  private URI uri(String scheme) {
    return URI.create(scheme + "://127.0.0.1:" + address.getPort() + "/");
  }

  private static String post(long length) {
    return "POST / HTTP/1.1\nHost: site\nContent-Length: " + length + "\n\n";
  }

  // Messages

  @Test
  void theJdksClientAndServerExchangeBodiesOverOnePooledConnection() throws Exception {
    Set<InetSocketAddress> connections = ConcurrentHashMap.newKeySet();
    HttpServer echo =
        HttpServer.create(
            net.anyPort(),
            0,
            "/",
            exchange -> {
              try (exchange) {
                connections.add(exchange.getRemoteAddress());
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body);
              }
            });
    echo.start();
    own(() -> echo.stop(0));
    start(PATIENT, echo.getAddress());
    byte[] body = TestStream.bytes(0, 1 << 20);
    for (var request :
        List.of(
            HttpRequest.newBuilder().POST(BodyPublishers.ofByteArray(body)),
            HttpRequest.newBuilder().POST(BodyPublishers.ofByteArray(body)).expectContinue(true),
            HttpRequest.newBuilder()
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))))) {
      assertThat(jdkClient().send(request.uri(uri("https")).build(), ofByteArray()).body())
          .isEqualTo(body);
    }
    assertThat(connections).hasSize(1);
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void hopByHopFieldsStopAtTheGatewayAndTrailersPass() throws Exception {
    start(PATIENT);
    Wire client =
        client()
            .send(
                """
                POST /a?b HTTP/1.1
                Host: site
                Connection: X-One, upgrade
                connection: x-two
                x-one: 1
                Keep-Alive: timeout=5
                Proxy-Connection: keep-alive
                TE: gzip
                Upgrade: h2c
                Via: 1.0 first
                X-Forwarded-For: invented
                Forwarded: for=invented
                Transfer-Encoding: chunked

                2
                hi
                0
                X-Two: 2
                Sum: up

                """);
    Wire server = accept();
    assertThat(server.head())
        .isEqualTo(
            """
            POST /a?b HTTP/1.1
            Host: site
            Via: 1.0 first
            via: 1.1 eddy
            transfer-encoding: chunked
            x-forwarded-for: 127.0.0.1
            x-forwarded-proto: https

            """);
    assertThat(server.until("\n\n")).isEqualTo("2\nhi\n0\nSum: up\n\n");
    server.send(
        "HTTP/1.1 200 Fine\nConnection: close, X-Own\nX-Own: 1\nSet-Cookie: a=1\nSet-Cookie: b=2\n");
    server.send("Transfer-Encoding: chunked\n\n2\nho\n0\nX-Own: 2\nSum: down\n\n");
    assertThat(client.head())
        .isEqualTo(
            "HTTP/1.1 200 Fine\nSet-Cookie: a=1\nSet-Cookie: b=2\nvia: 1.1 eddy\ntransfer-encoding: chunked\n\n");
    assertThat(client.until("\n\n")).isEqualTo("2\nho\n0\nSum: down\n\n");
    assertThat(server.rest()).isEmpty();
  }

  @Test
  void theLengthTheHostAndARawTargetSurvive() throws Exception {
    start(PATIENT);
    client()
        .send(
            "POST /caf\u00c3\u00a9 HTTP/1.1\nHost: site\nConnection: host, content-length\nContent-Length: 2\n\nhi");
    assertThat(accept().until("hi"))
        .startsWith("POST /caf%C3%A9 HTTP/1.1\nHost: site\nContent-Length: 2\n");
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrderAfterAHalfClose() throws Exception {
    start(PATIENT);
    Wire client =
        client()
            .send("HEAD /1 HTTP/1.1\nHost: site\n\nGET /2 HTTP/1.1\n\n" + post(2) + "hi")
            .get("/4");
    client.socket.shutdownOutput();
    Wire server = asked().send("HTTP/1.1 200 OK\nContent-Length: 99\n\n");
    assertThat(server.until("\n\nhi")).startsWith("POST");
    assertThat(server.send("HTTP/1.1 204 No Content\n\n").head()).startsWith("GET /4");
    server.ok("four");
    assertThat(client.head()).startsWith("HTTP/1.1 200").contains("Content-Length: 99");
    assertThat(client.until("no Host\n")).startsWith("HTTP/1.1 400");
    assertThat(client.head()).startsWith("HTTP/1.1 204");
    assertThat(client.rest()).startsWith("HTTP/1.1 200").endsWith("\n\nfour");
  }

  @Test
  void http10KeepsItsConnectionOnlyIfItAsks() throws Exception {
    start(PATIENT);
    Wire client = client().send("GET / HTTP/1.0\nConnection: keep-alive\n\nGET / HTTP/1.0\n\n");
    Wire server = asked().ok("one");
    assertThat(client.until("one")).contains("connection: keep-alive");
    server.head();
    server.ok("two");
    assertThat(client.rest()).contains("connection: close").endsWith("two");
  }

  @Test
  void connectIsRefused() throws Exception {
    start(PATIENT);
    Wire client = client().send("CONNECT site:443 HTTP/1.1\nHost: site:443\n\n");
    assertThat(client.until("not served\n")).startsWith("HTTP/1.1 501");
  }

  @Test
  void aMalformedRequestIsRefusedInItsTurn() throws Exception {
    start(PATIENT);
    Wire client = client().send("GET / HTTP/1.1\nHost: site\n\nnonsense\n\n");
    asked().ok("first");
    assertThat(client.rest()).contains("\n\nfirstHTTP/1.1 400");
  }

  @Test
  void aBrokenUploadNeverLooksWholeToTheUpstream() throws Exception {
    start(PATIENT);
    Wire client =
        client().send("POST / HTTP/1.1\nHost: site\nTransfer-Encoding: chunked\n\n2\nhi\n");
    Wire server = asked();
    server.until("hi\n");
    assertThat(client.send("nonsense\n").rest()).startsWith("HTTP/1.1 400");
    server.expectReset();
  }

  @Test
  void theUpstreamDecidesWhetherAnUploadContinues() throws Exception {
    start(PATIENT);
    String expecting = "POST / HTTP/1.1\nHost: site\nExpect: 100-continue\nContent-Length: 2\n\n";
    Wire client = client().send(expecting);
    Wire server = accept();
    assertThat(server.head()).contains("Expect: 100-continue");
    server.send("HTTP/1.1 103 Early Hints\n\nHTTP/1.1 100 Continue\n\n");
    assertThat(client.head()).startsWith("HTTP/1.1 103");
    assertThat(client.head()).startsWith("HTTP/1.1 100");
    client.send("hi");
    server.until("hi");
    server.ok("taken");
    client.until("taken");

    client.send(expecting);
    server.head();
    server.send("HTTP/1.1 401 Unauthorized\nContent-Length: 0\n\n");
    assertThat(client.rest()).startsWith("HTTP/1.1 401").contains("connection: close");
    server.expectReset();
  }

  @Test
  void anEarlyRefusalReachesAClientThatSendsEverythingFirst() throws Exception {
    start(PATIENT);
    Wire client = client().send(post(LARGE));
    Future<?> upload = client.stream(LARGE);
    asked().send("HTTP/1.1 413 Too Large\nContent-Length: 2\n\nno");
    upload.get();
    assertThat(client.rest()).startsWith("HTTP/1.1 413").endsWith("\n\nno");
  }

  @Test
  void anUploadGoesOnAfterAnEarlySuccess() throws Exception {
    start(PATIENT);
    Wire client = client().send(post(4) + "ab");
    Wire server = asked().ok("early");
    assertThat(client.until("early")).doesNotContain("close");
    client.send("cd");
    assertThat(server.until("cd")).isEqualTo("abcd");
  }

  // Streaming

  /** Waits until the stream has stood still for a while, which it must do well before its end. */
  private static void expectHeldUp(Wire sender) {
    long[] seen = {0, System.nanoTime()};
    Await.until(
        "the sender is held up",
        () -> {
          long now = System.nanoTime();
          if (sender.streamed.get() != seen[0]) seen[1] = now;
          seen[0] = sender.streamed.get();
          return seen[0] > 0 && now - seen[1] > SOON.toNanos();
        });
    assertThat(sender.streamed.get()).isLessThan(LARGE * 3L / 4);
  }

  private static void expectPacedStream(Wire sender, Wire receiver) throws IOException {
    sender.stream(LARGE);
    expectHeldUp(sender);
    receiver.expectStream(LARGE);
  }

  @Test
  void aBodyMovesNoFasterThanItsReceiver() throws Exception {
    start(PATIENT);
    Wire client = client().send(post(LARGE));
    Wire server = asked();
    expectPacedStream(client, server);
    server.send("HTTP/1.1 200 OK\nContent-Length: " + LARGE + "\n\n");
    client.head();
    expectPacedStream(server, client);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Content-Length: 9\n\npart", "Transfer-Encoding: chunked\n\n4\npart\n", "\npart"})
  void aTruncatedBodyNeverLooksWhole(String ending) throws Exception {
    start(PATIENT);
    var response =
        jdkClient().sendAsync(HttpRequest.newBuilder(uri("https")).build(), ofInputStream());
    Wire server = asked().send("HTTP/1.1 200 OK\n" + ending);
    try (var body = response.get().body()) {
      assertThat(body.readNBytes(4)).asString().isEqualTo("part");
      if (ending.startsWith("\n")) server.reset();
      else server.close();
      assertThatThrownBy(body::read).isInstanceOf(IOException.class);
    }
  }

  @Test
  void aBodyThatEndsWithItsConnectionIsWhole() throws Exception {
    start(PATIENT);
    var response = jdkClient().sendAsync(HttpRequest.newBuilder(uri("https")).build(), ofString());
    asked().send("HTTP/1.0 200 OK\n\nwhole").close();
    assertThat(response.get().body()).isEqualTo("whole");
    assertThat(response.get().headers().allValues("via")).containsExactly("1.0 eddy");
  }

  @Test
  void aResetDuringAnUploadDoesNotPassForTheEndOfABody() throws Exception {
    start(PATIENT);
    Wire client = client().send(post(LARGE));
    Wire server = asked().send("HTTP/1.1 200 OK\n\npart");
    client.until("part\n");
    client.stream(LARGE);
    expectHeldUp(client);
    server.reset();
    assertThat(client.rest()).as("no last chunk").isEmpty();
  }

  @Test
  void http10TellsAWholeBodyFromATruncatedOneByAReset() throws Exception {
    start(PATIENT);
    Wire client = client().send("GET / HTTP/1.0\n\n");
    Wire server = accept();
    assertThat(server.head())
        .contains("host: localhost:" + upstream.getLocalPort(), "via: 1.0 eddy");
    server.send(
        "HTTP/1.1 103 Early Hints\n\nHTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n5\nwhole\n0\n\n");
    assertThat(client.rest()).startsWith("HTTP/1.1 200").endsWith("\n\nwhole");

    client = client().send("GET / HTTP/1.0\n\n");
    server.head();
    server.send("HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n4\npart\n");
    client.until("part");
    server.close();
    client.expectReset();
  }

  // The pool

  @ParameterizedTest
  @ValueSource(strings = {"", "HTTP/1.1 408 Request Timeout\nConnection: close\n\n"})
  void anIdempotentRequestOutlivesAStaleConnection(String farewell) throws Exception {
    start(PATIENT);
    Wire client = client();
    Wire stale = warmUp(client);
    client.send("PUT / HTTP/1.1\nHost: site\nContent-Length: 4\n\nab");
    stale.until("\n\nab");
    stale.send(farewell).close();
    Wire fresh = asked();
    client.send("cd");
    assertThat(fresh.until("cd")).isEqualTo("abcd");
    fresh.ok("stored");
    assertThat(client.until("stored")).startsWith("HTTP/1.1 200");
    warmUp(client);
  }

  @Test
  void aRequestIsRepeatedOnlyOnceAndAPostNever() throws Exception {
    start(PATIENT);
    Wire client = client();
    Wire stale = warmUp(client);
    client.get("/");
    stale.head();
    stale.reset();
    asked().close();
    assertThat(client.until("broke\n")).startsWith("HTTP/1.1 502");

    stale = warmUp(client);
    client.send(post(0));
    stale.head();
    stale.close();
    assertThat(client.until("broke\n")).startsWith("HTTP/1.1 502");
  }

  @Test
  void aPutThatCannotBeRepeatedGetsANewConnection() throws Exception {
    start(PATIENT);
    Wire client = client();
    Wire pooled = warmUp(client);
    client.send("PUT / HTTP/1.1\nHost: site\nTransfer-Encoding: chunked\n\n");
    assertThat(accept().head()).startsWith("PUT");
    assertThat(pooled.rest()).isEmpty();
  }

  @Test
  void aPooledConnectionIsClosedIfItSpeaksOrLiesUnused() throws Exception {
    start(PATIENT);
    assertThat(warmUp(client()).ok("unasked").rest()).isEmpty();
    start(new Limits(1, NEVER, NEVER, NEVER, NEVER, SOON, NEVER));
    assertThat(warmUp(client()).rest()).isEmpty();
  }

  @Test
  void aClientThatLeavesFreesItsPlace() throws Exception {
    start(PATIENT);
    Wire client = client().send(post(9) + "part");
    Wire server = asked();
    server.until("part");
    client.close();
    server.expectReset();
    warmUp(client());
  }

  // Failures and deadlines

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nonsense\n\n",
        "HTTP/1.1 200 OK\nTransfer-Encoding: gzip, chunked\n\n",
        "HTTP/1.1 101 Switching Protocols\n" + UPGRADE
      })
  void aResponseThatCannotBePassedOnGives502(String response) throws Exception {
    start(PATIENT);
    Wire client = client().get("/");
    asked().send(response);
    assertThat(client.head()).startsWith("HTTP/1.1 502");
  }

  @Test
  void aRefusedConnectionGives502() throws Exception {
    Socket deaf = own(new Socket());
    deaf.bind(net.anyPort());
    start(PATIENT, (InetSocketAddress) deaf.getLocalSocketAddress());
    assertThat(client().get("/").until("cannot be reached\n")).startsWith("HTTP/1.1 502");
  }

  @Test
  void aSlowConnectGives504() throws Exception {
    // Linux ignores a SYN while the listener's queue is full.
    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 8; i++)
                own(new Socket()).connect(upstream.getLocalSocketAddress(), 200);
            })
        .isInstanceOf(SocketTimeoutException.class);
    start(new Limits(1, SOON, NEVER, NEVER, NEVER, NEVER, NEVER));
    assertThat(client().get("/").until("timed out\n")).startsWith("HTTP/1.1 504");
  }

  @Test
  void aFullPoolGives504() throws Exception {
    start(new Limits(1, NEVER, SOON, NEVER, NEVER, NEVER, NEVER));
    client().get("/");
    asked();
    assertThat(client().get("/").until("came free\n")).startsWith("HTTP/1.1 504");
  }

  @Test
  void aLateHeadGives504ButASlowUploadOrBodyDoesNot() throws Exception {
    start(new Limits(3, NEVER, NEVER, SOON, NEVER, NEVER, NEVER));
    Wire uploader = client().send(post(2) + "a");
    Wire taking = asked();
    Wire downloader = client().get("/");
    Wire giving = asked().send("HTTP/1.1 200 OK\nContent-Length: 2\n\na");

    Wire client = client().get("/");
    Wire late = asked().send("HTTP/1.1 200 OK\n");
    assertThat(client.until("in time\n")).startsWith("HTTP/1.1 504");
    late.expectReset();

    giving.send("b");
    assertThat(downloader.until("ab")).startsWith("HTTP/1.1 200");
    uploader.send("b");
    taking.until("ab");
    taking.ok("taken");
    assertThat(uploader.until("taken")).startsWith("HTTP/1.1 200");
  }

  @Test
  void aStalledUploadIsBlamedOnTheSideThatStopped() throws Exception {
    start(SOON_IDLE);
    Wire silent = client().send(post(9) + "part");
    Wire server = asked();
    Wire blocked = client().send(post(LARGE));
    blocked.stream(LARGE);
    assertThat(silent.rest()).startsWith("HTTP/1.1 408");
    server.expectReset();
    assertThat(blocked.head()).startsWith("HTTP/1.1 504");
  }

  @Test
  void aStalledDownloadIsCutOff() throws Exception {
    start(SOON_IDLE);
    Wire starved = client().get("/");
    asked().send("HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n4\npart\n");
    client().get("/");
    Future<?> unread = asked().send("HTTP/1.1 200 OK\n\n").stream(LARGE);
    assertThat(starved.rest()).endsWith("\n\n4\npart\n");
    assertThatThrownBy(unread::get).hasCauseInstanceOf(SocketException.class);
  }

  @Test
  void theIdleLimitSparesAWaitingClientAMovingBodyAndAQuietTunnel() throws Exception {
    start(SOON_IDLE);
    Wire waiting = client().get("/");
    Wire thinking = asked();
    Wire quiet = client().send("GET / HTTP/1.1\nHost: site\n" + UPGRADE);
    Wire tunnel = asked().send("HTTP/1.1 101 Switching Protocols\n" + UPGRADE);
    quiet.head();
    Wire listening = client().get("/");
    Wire dripping = asked().send("HTTP/1.1 200 OK\n\n");

    var idle = new FutureTask<>(client().send("GET / HTT")::rest);
    Thread.startVirtualThread(idle);
    while (!idle.isDone()) {
      dripping.send("*");
      listening.until("*\n");
    }
    assertThat(idle.get()).isEmpty();

    dripping.close();
    assertThat(listening.until("\n\n")).isEqualTo("0\n\n");
    thinking.ok("worth it");
    assertThat(waiting.until("worth it")).startsWith("HTTP/1.1 200");
    tunnel.send("still here");
    assertThat(quiet.until("here")).isEqualTo("still here");
  }

  // WebSocket

  @Test
  void theJdksWebSocketPassesThrough() throws Exception {
    var server =
        net.serve(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new HttpServerCodec(),
                        new HttpObjectAggregator(1024),
                        new WebSocketServerProtocolHandler("/"),
                        new SimpleChannelInboundHandler<TextWebSocketFrame>() {
                          @Override
                          protected void channelRead0(
                              ChannelHandlerContext ctx, TextWebSocketFrame frame) {
                            ctx.writeAndFlush(frame.retain());
                          }
                        }));
    start(PATIENT, (InetSocketAddress) server);
    var heard = new CompletableFuture<String>();
    var closed = new CompletableFuture<Integer>();
    var listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            heard.complete(text.toString());
            socket.request(1);
            return null;
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            closed.complete(code);
            return null;
          }
        };
    WebSocket socket = jdkClient().newWebSocketBuilder().buildAsync(uri("wss"), listener).get();
    socket.sendText("hello", true).get();
    assertThat(heard.get()).isEqualTo("hello");
    socket.sendClose(WebSocket.NORMAL_CLOSURE, "");
    assertThat(closed.get()).isEqualTo(WebSocket.NORMAL_CLOSURE);
  }

  @Test
  void aTunnelKeepsEarlyBytesIsPacedAndTakesNoPlaceInThePool() throws Exception {
    start(PATIENT);
    Wire client = client().send("GET / HTTP/1.1\nHost: site\n" + UPGRADE + "early");
    Wire server = asked().send("HTTP/1.1 101 Switching Protocols\n" + UPGRADE + "eager");
    assertThat(client.head()).contains("connection: upgrade", "upgrade: websocket");
    assertThat(client.until("eager")).isEqualTo("eager");
    assertThat(server.until("early")).isEqualTo("early");
    warmUp(client());
    expectPacedStream(server, client);
    server.send("bye").close();
    assertThat(client.rest()).isEqualTo("bye");
  }

  @Test
  void aDeclinedUpgradeLeavesTheConnectionToHttp() throws Exception {
    start(PATIENT);
    Wire client = client().send("GET / HTTP/1.1\nHost: site\n" + UPGRADE).get("/next");
    asked().ok("declined");
    asked().ok("next");
    assertThat(client.until("next")).contains("declinedHTTP/1.1 200");
  }

  // Draining

  @Test
  void theDrainCutsOffWhatOutlastsItsLimit() throws Exception {
    Gateway gateway = start(new Limits(2, NEVER, NEVER, NEVER, NEVER, NEVER, SOON));
    Wire client = client().get("/");
    asked().send("HTTP/1.1 200 OK\n\npart");
    client.until("part\n");
    Wire old = client().send("GET / HTTP/1.0\n\n");
    asked().send("HTTP/1.1 200 OK\n\npart");
    old.until("part");
    gateway.drain();
    assertThat(client.rest()).as("no last chunk").isEmpty();
    old.expectReset();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sigtermFinishesRequestsUnderWayAndExits(boolean givenKeys) throws Exception {
    var command =
        ChildJvm.command(
            Gateway.class,
            List.of("--enable-native-access=ALL-UNNAMED"),
            "0",
            "" + upstream.getLocalPort());
    if (givenKeys)
      command.addAll(List.of(keys.certificate().getPath(), keys.privateKey().getPath()));
    Process child =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    own(child::destroyForcibly);
    var output = child.inputReader();
    SSLContext trust =
        givenKeys
            ? trusting
            : trusting(new File(output.readLine().replace("Clients must trust ", "")));
    String listening = output.readLine();
    assertThat(listening).startsWith("Listening on /127.0.0.1:");
    address =
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), Integer.parseInt(listening.replaceAll(".*:", "")));
    Wire busy = client(trust).get("/");
    Wire server = asked();
    Wire idle = client(trust).get("/");
    asked().ok("done");
    idle.until("done");

    child.toHandle().destroy();
    assertThat(idle.rest()).isEmpty();
    assertThatThrownBy(this::client).isInstanceOf(ConnectException.class);
    server.ok("finished");
    assertThat(busy.rest()).contains("connection: close").endsWith("\n\nfinished");
    assertThat(child.waitFor(Limits.DEFAULT.drain().dividedBy(2)))
        .as("exits before the limit")
        .isTrue();
  }
}

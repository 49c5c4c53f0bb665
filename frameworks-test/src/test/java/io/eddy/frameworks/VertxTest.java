package io.eddy.frameworks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Await;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.micrometer.EddyMetrics;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class VertxTest {
  private final Vertx vertx = Vertx.vertx();
  private final CompletableFuture<Thread> loop = new CompletableFuture<>();

  @AfterEach
  void close() {
    vertx.close().await();
  }

  @Test
  void servesBesideAStalledPeerAndShutsDown() throws Exception {
    var full = new CompletableFuture<Boolean>();
    int port =
        vertx
            .createHttpServer()
            .requestHandler(request -> {
              loop.complete(Bridged.loopThread());
              var response = request.response().setChunked(true);
              if (request.path().equals("/echo")) {
                request.body().onSuccess(response::end);
                return;
              }
              for (int i = 0; i < 32; i++) response.write(Buffer.buffer(Bridged.LARGE));
              full.complete(response.writeQueueFull());
            })
            .listen(0, Bridged.HOST)
            .await()
            .actualPort();
    try (var _ = Bridged.stalledGet(port, "/flood")) {
      assertThat(full.get()).isTrue();
      var client = vertx.createHttpClient();
      Buffer echoed =
          client
              .request(HttpMethod.POST, port, Bridged.HOST, "/echo")
              .compose(request ->
                  request.send(Buffer.buffer(Bridged.LARGE)).compose(HttpClientResponse::body))
              .await();
      assertThat(echoed.getBytes()).isEqualTo(Bridged.LARGE);
      client.close().await();
    }
    vertx.close().await();
    Bridged.awaitEnd(loop);
  }

  @Test
  void aBlockedHandlerIsLoggedRecordedAndCounted() throws Exception {
    var log = new ByteArrayOutputStream();
    PrintStream standardError = System.err;
    var registry = new SimpleMeterRegistry();
    var release = new CompletableFuture<Void>();
    var recorded = new CompletableFuture<Void>();
    try (var metrics = new EddyMetrics();
        var events = new RecordingStream()) {
      System.setErr(new PrintStream(log, true, UTF_8));
      metrics.bindTo(registry);
      events.onEvent(event -> {
        if (event.getEventType().getName().endsWith("LoopBlocked")
            && event.getString("stack").contains("VertxTest")) recorded.complete(null);
      });
      events.startAsync();
      int port =
          vertx
              .createHttpServer()
              .requestHandler(_ -> release.join())
              .listen(0, Bridged.HOST)
              .await()
              .actualPort();
      try (var _ = Bridged.stalledGet(port, "/")) {
        Await.until(
            "the log reports it",
            () ->
                log.toString(UTF_8)
                    .lines()
                    .anyMatch(line -> line.matches(".*io\\.netty.*has been blocked.*")));
        Await.until("an event has the handler's stack", recorded::isDone);
        Await.until(
            "a meter counts it",
            () ->
                registry.find("eddy.handler.blocks").meters().stream()
                    .anyMatch(meter -> meter.measure().iterator().next().getValue() > 0));
      } finally {
        release.complete(null);
      }
    } finally {
      System.setErr(standardError);
    }
  }
}

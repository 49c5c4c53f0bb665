package io.eddy.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import io.netty.channel.Channel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

class WebFluxTest {
  @Test
  void servesBesideAStalledPeerAndShutsDown() throws Exception {
    var loop = new CompletableFuture<Thread>();
    var first = new CompletableFuture<Channel>();
    var ended = new CompletableFuture<Void>();
    var endless =
        Flux.just(TestStream.bytes(0, 16 << 10)).repeat().doFinally(_ -> ended.complete(null));
    var routes =
        RouterFunctions.route()
            .GET("/flood", _ -> ServerResponse.ok().body(endless, byte[].class))
            .POST(
                "/echo",
                request -> {
                  loop.complete(Bridged.loopThread());
                  return ServerResponse.ok().body(request.bodyToMono(String.class), String.class);
                })
            .build();
    var loops = LoopResources.create("webflux", 1, true);
    var server =
        HttpServer.create()
            .host(Bridged.HOST)
            .runOn(loops)
            .doOnConnection(connection -> first.complete(connection.channel()))
            .handle(new ReactorHttpHandlerAdapter(RouterFunctions.toHttpHandler(routes)))
            .bindNow();
    try {
      try (var _ = Bridged.stalledGet(server.port(), "/flood")) {
        Channel stalled = first.get();
        Await.until("the response backs up", () -> !stalled.isWritable());
        var client =
            WebClient.builder()
                .clientConnector(
                    new ReactorClientHttpConnector(HttpClient.newConnection().runOn(loops)))
                .build();
        String text = "é".repeat(50_000);
        assertThat(
                client
                    .post()
                    .uri("http://127.0.0.1:" + server.port() + "/echo")
                    .bodyValue(text)
                    .retrieve()
                    .bodyToMono(String.class)
                    .block())
            .isEqualTo(text);
      }
      ended.get();
    } finally {
      server.disposeNow(Await.PATIENCE);
      loops.disposeLater(Duration.ZERO, Await.PATIENCE).block();
    }
    Bridged.awaitEnd(loop);
  }
}

package io.eddy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.micrometer.EddyMetrics;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsServerTest {
  private static final Pattern LISTENING =
      Pattern.compile("Listening on.* address=(127\\.0\\.0\\.1:\\d+)");

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final EddyMetrics metrics = new EddyMetrics();
  private final Net net = new Net(Transport.best());
  private final EventLoopGroup admin = net.loop();
  private String target;

  @BeforeEach
  void serve() throws Exception {
    metrics.bindTo(registry);
    Channel listener = MetricsServer.start(admin, net.anyPort(), registry).sync().channel();
    target = "127.0.0.1:" + ((InetSocketAddress) listener.localAddress()).getPort();
  }

  @AfterEach
  void stop() throws IOException {
    metrics.close();
    net.close();
  }

  private String get(String address, String path) throws Exception {
    return WebClient.fetch(admin, URI.create("http://" + address + path));
  }

  @Test
  void theMetersAreAtTheirPathAlone() throws Exception {
    assertThat(get(target, "/metrics"))
        .startsWith("200 OK")
        .contains(
            "# TYPE eddy_loop_time_seconds_total counter",
            "eddy_loop_tasks_wait_seconds_sum{",
            "eddy_write_budget_used_bytes ",
            "eddy_channel_evictions_total{cause=\"stalled_peer\"} 0");
    assertThat(get(target, "/")).startsWith("404").doesNotContain("eddy_");
  }

  @Test
  void prometheusScrapesThemAndAnswersAQuery(@TempDir Path home) throws Exception {
    Path config =
        Files.writeString(
            home.resolve("prometheus.yml"),
            """
            scrape_configs:
              - job_name: eddy
                scrape_interval: 1s
                static_configs:
                  - targets: ['%s']
            """
                .formatted(target));
    EventLoopGroup echo = net.loop();
    net.dial(EchoServer.start(echo, net.anyPort()).sync().channel().localAddress())
        .roundTrip(12_345);
    String loop = echo.submit(() -> Thread.currentThread().getName()).get();
    String query = "sum by (driver) (eddy_loop_read_bytes_total{loop='%s'})".formatted(loop);

    Path log = home.resolve("log");
    Process prometheus =
        new ProcessBuilder(
                Programs.find("prometheus"),
                "--config.file=" + config,
                "--storage.tsdb.path=" + home.resolve("data"),
                "--web.listen-address=127.0.0.1:0")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      Matcher address = LISTENING.matcher(awaitText("Listening on", () -> Files.readString(log)));
      assertThat(address.find()).as("it logs its address").isTrue();
      String path = "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8);
      assertThat(awaitText("\"value\"", () -> get(address.group(1), path)))
          .contains("{\"driver\":\"" + Transport.best() + "\"}", ",\"12345\"]");
    } finally {
      prometheus.destroyForcibly().waitFor();
    }
  }

  /** Asks at a gentle pace, since Prometheus takes five seconds to find its targets. */
  private static String awaitText(String wanted, Callable<String> source) throws Exception {
    long deadline = System.nanoTime() + SECONDS.toNanos(45);
    String text = source.call();
    for (; !text.contains(wanted) && System.nanoTime() - deadline < 0; text = source.call())
      Thread.sleep(100);
    assertThat(text).contains(wanted);
    return text;
  }
}

package io.eddy.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.testkit.Await;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LettuceTest {
  @Test
  void worksBesideAnUnansweredCommandAndShutsDown(@TempDir Path folder) throws Exception {
    assumeTrue(
        System.getenv("CI") != null || Files.exists(Path.of("/usr/bin/redis-server")),
        "needs redis-server");
    String socket = folder.resolve("socket").toString();
    Process redis =
        new ProcessBuilder("redis-server", "--port", "0", "--unixsocket", socket, "--save", "")
            .directory(folder.toFile())
            .start();
    var client = RedisClient.create(RedisURI.Builder.socket(socket).build());
    CompletableFuture<Thread> loop;
    try {
      assertThat(
              redis.inputReader().lines().anyMatch(line -> line.matches("(?i).*ready to accept.*")))
          .isTrue();
      var waiting = client.connect().async().blpop(0, "queue").toCompletableFuture();
      loop = waiting.thenApply(_ -> Bridged.loopThread());
      var commands = client.connect().sync();
      String value = "é".repeat(500_000);
      commands.set("large", value);
      assertThat(commands.get("large")).isEqualTo(value);
      assertThat(waiting).isNotDone();
      commands.rpush("queue", "item");
      // Waiting on the command itself could run its callback on this thread.
      loop.get();
      assertThat(waiting.get().getValue()).isEqualTo("item");
    } finally {
      try {
        client.shutdown(Duration.ZERO, Await.PATIENCE);
      } finally {
        redis.destroyForcibly().waitFor();
      }
    }
    Bridged.awaitEnd(loop);
  }
}

package io.eddy.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelInitializer;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.security.SecureRandom;
import java.security.cert.CertificateExpiredException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the agent, the seed decides the JDK's random numbers, and so every byte of TLS. */
class RandomnessTest {
  private static <T> T inSimulation(long seed, Callable<T> code) throws Exception {
    try (var _ = new Simulation(seed)) {
      return code.call();
    }
  }

  @Test
  void everyUnseededSourceFollowsTheSeedInsideAndChanceOutside() throws Exception {
    Random shared = inSimulation(9, Random::new);
    List<Callable<Object>> sources =
        List.of(
            shared::nextLong,
            Math::random,
            UUID::randomUUID,
            () -> new Random().nextGaussian(),
            () -> ThreadLocalRandom.current().nextLong(),
            () -> new SplittableRandom().nextLong(),
            () -> RandomGenerator.getDefault().nextLong(),
            () -> new SecureRandom().nextLong(),
            () -> SecureRandom.getInstance("SHA1PRNG").nextLong(),
            () -> {
              List<Integer> numbers = new ArrayList<>(IntStream.range(0, 30).boxed().toList());
              Collections.shuffle(numbers);
              return numbers;
            });
    for (Callable<Object> source : sources) {
      List<Object> drawn = new ArrayList<>();
      for (long seed : new long[] {1, 1, 2}) drawn.add(inSimulation(seed, source));
      assertThat(drawn.get(0)).isEqualTo(drawn.get(1)).isNotEqualTo(drawn.get(2));
      assertThat(source.call()).isNotEqualTo(source.call());
    }
  }

  @Test
  void aProgramsOwnSeedHolds() throws Exception {
    Callable<List<Long>> seeded =
        () -> {
          var reseeded = new Random();
          reseeded.setSeed(5);
          SecureRandom derived = SecureRandom.getInstance("SHA1PRNG");
          derived.setSeed("password".getBytes(UTF_8));
          return List.of(new Random(4).nextLong(), reseeded.nextLong(), derived.nextLong());
        };
    assertThat(inSimulation(1, seeded)).isEqualTo(seeded.call());
  }

  /** Two connections in turn, so that the second resumes the first one's session. */
  private static long echoOverTls(long seed, SslContext server, SslContext client) {
    try (var sim = new Simulation(seed)) {
      sim.conditions(Conditions.LAN.withLoss(0.05));
      Wires.listen(
          sim.host("server").group(),
          child ->
              child
                  .pipeline()
                  .addLast(
                      server.newHandler(child.alloc()),
                      Handlers.onRead((ctx, data) -> ctx.writeAndFlush(data))));
      for (int i = 0; i < 2; i++) {
        var replies = new Recorder();
        var setup =
            new ChannelInitializer<Channel>() {
              @Override
              protected void initChannel(Channel channel) {
                channel
                    .pipeline()
                    .addLast(client.newHandler(channel.alloc(), "server", 80), replies);
              }
            };
        Wires.connect(sim.host("client").group(), "server", setup)
            .writeAndFlush(TestStream.buffer(0, 1000));
        sim.runUntil("all is echoed", ofMinutes(1), () -> replies.received() == 1000);
      }
      return sim.fingerprint();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void tlsReplaysEvenIfRunsShareTheirContexts(String protocol) throws Exception {
    var certificate = new SelfSignedCertificate("server");
    SslContext server = SslContextBuilder.forServer(certificate.key(), certificate.cert()).build();
    SslContext client =
        SslContextBuilder.forClient().protocols(protocol).trustManager(certificate.cert()).build();
    List<Long> prints = new ArrayList<>();
    for (long seed : new long[] {1, 2, 1, 2}) prints.add(echoOverTls(seed, server, client));
    assertThat(prints.subList(0, 2)).doesNotHaveDuplicates().isEqualTo(prints.subList(2, 4));
    certificate.delete();
  }

  @Test
  @SuppressWarnings("JavaUtilDate")
  void aCertificateDatedByTheRealClockLastsAsLongInVirtualTime() throws Exception {
    Instant now = Instant.now();
    var certificate =
        new SelfSignedCertificate(
            "server", Date.from(now.minus(ofDays(1))), Date.from(now.plus(ofDays(2))), "EC", 256);
    try (var sim = new Simulation(1)) {
      sim.runFor(ofDays(1));
      certificate.cert().checkValidity();
      sim.runFor(ofDays(2));
      assertThatThrownBy(certificate.cert()::checkValidity)
          .isInstanceOf(CertificateExpiredException.class);
    }
    certificate.delete();
  }
}

package io.eddy.sim;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.eddy.channel.EventLoopGroup;
import io.eddy.testkit.Logs;
import io.eddy.util.concurrent.DefaultEventExecutor;
import io.eddy.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without the agent all code shares the test's thread, so waits nest and real threads are real. */
class WithoutAgentTest {
  private Simulation sim;

  @BeforeEach
  void open() {
    sim = Simulation.withoutAgent(1);
  }

  @AfterEach
  void close() {
    sim.close();
  }

  @Test
  void anInterruptEndsTheWaitSoThatTestTimeoutsWork() {
    sim.host("host").group().execute(() -> Thread.currentThread().interrupt());
    sim.after(ofSeconds(1), () -> {});
    assertThatThrownBy(() -> sim.runFor(ofHours(1))).hasMessageContaining("Interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aRealThreadIsAnErrorEvenIfItIgnoresThat() throws InterruptedException {
    EventLoopGroup group = sim.host("host").group();
    var thrown = new AtomicReference<Throwable>();
    Thread.ofPlatform()
        .start(() -> thrown.set(catchThrowable(() -> group.execute(() -> {}))))
        .join();
    assertThatThrownBy(() -> sim.runFor(ofSeconds(1)))
        .isSameAs(thrown.get())
        .hasMessageContainingAll("real thread", "Host.executors()");
  }

  @Test
  void aRealThreadCannotWaitOnASimulatedFuture() throws InterruptedException {
    Future<?> closed = Wires.listen(sim.host("host").group(), _ -> {}).closeFuture();
    var thrown = new AtomicReference<Throwable>();
    Thread.ofPlatform()
        .start(() -> thrown.set(catchThrowable(() -> closed.await(1, SECONDS))))
        .join();
    assertThatThrownBy(() -> sim.runFor(ofSeconds(1)))
        .isSameAs(thrown.get())
        .hasMessageContaining("real thread");
  }

  @Test
  void aHandlersWaitDoesNotMakeTimelyProgressLate() {
    Host host = sim.host("host");
    Future<?> late = host.group().schedule(() -> {}, ofHours(1));
    Future<?> soon = host.group().schedule(() -> {}, ofMillis(1));
    host.executors(1).execute(late::awaitUninterruptibly);
    sim.runUntil("it runs", ofSeconds(1), soon::isDone);
    assertThat(late.isDone()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTimedWaitFailsInsteadOfEndingLate(boolean onAFuture) {
    Host host = sim.host("host");
    Future<?> late = host.group().schedule(() -> {}, ofHours(1));
    host.executors(1).execute(late::awaitUninterruptibly);
    try (var _ = new Logs()) {
      assertThatThrownBy(
              () -> {
                if (!onAFuture) sim.runFor(ofSeconds(1));
                else late.await(1, SECONDS);
              })
          .hasMessageContainingAll("cannot end on time", "executor-2 is blocked in a wait");
    }
    assertThat(sim.now()).isLessThanOrEqualTo(ofSeconds(1));
  }

  @Test
  void aHandlersBriefWaitMayStraddleTheEndOfARun() {
    Host host = sim.host("host");
    Future<?> soon = host.group().schedule(() -> {}, ofMillis(1005));
    host.executors(1).schedule(() -> soon.awaitUninterruptibly(), ofMillis(995));
    sim.runFor(ofSeconds(1));
    assertThat(sim.now()).isBetween(ofMillis(1005), ofMillis(1006));
  }

  @Test
  void aCrashUnwindsCodeThatWaits() {
    Host host = sim.host("host");
    Future<?> later = sim.host("other").group().schedule(() -> {}, ofSeconds(2));
    var resumed = new AtomicBoolean();
    host.executors(1).execute(() -> resumed.set(later.awaitUninterruptibly().isDone()));
    sim.after(ofSeconds(1), () -> sim.faults().crash(host));
    sim.runFor(ofSeconds(3));
    assertThat(later.isDone() && !resumed.get()).isTrue();
  }

  @Test
  void anExecutorThatNeedsARealThreadFailsTheRun() {
    assertThatThrownBy(() -> new DefaultEventExecutor().execute(() -> {}))
        .hasMessageContainingAll("started the real thread", "DefaultEventExecutorGroup");
    assertThatThrownBy(() -> sim.runFor(ofSeconds(1))).hasMessageContaining("real thread");
  }
}

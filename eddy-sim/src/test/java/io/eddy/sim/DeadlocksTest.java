package io.eddy.sim;

import static io.eddy.sim.BlockingCodeTest.spawn;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.eddy.sim.BlockingCodeTest.Code;
import io.eddy.sim.junit.Simulate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.Test;

/** A deadlock fails the run even if the test waits for nothing but time. */
class DeadlocksTest {
  private final Lock left = new ReentrantLock();
  private final Lock right = new ReentrantLock();

  private static void holding(Lock lock, Code code) throws Exception {
    lock.lock();
    try {
      Thread.sleep(1);
      code.run();
    } finally {
      lock.unlock();
    }
  }

  private static void inMonitor(Object monitor, Code code) throws Exception {
    synchronized (monitor) {
      Thread.sleep(1);
      code.run();
    }
  }

  private static void assertFailsAtOnce(Simulation sim, String words, Code... threads) {
    sim.host("host").start(_ -> List.of(threads).forEach(BlockingCodeTest::spawn));
    assertThatThrownBy(() -> sim.runFor(ofMinutes(1)))
        .hasMessageContainingAll("There is a deadlock", words, "DeadlocksTest.java:");
    assertThat(sim.now()).isLessThan(ofSeconds(1));
  }

  @Simulate(seeds = 3)
  void twoLocks(Simulation sim) {
    assertFailsAtOnce(
        sim,
        "for a lock that the thread",
        () -> holding(left, () -> holding(right, () -> {})),
        () -> holding(right, () -> holding(left, () -> {})));
  }

  @Simulate(seeds = 3)
  void twoMonitorsAndALock(Simulation sim) {
    var first = new Object();
    var second = new Object();
    assertFailsAtOnce(
        sim,
        "for a lock that the thread",
        () -> inMonitor(first, () -> inMonitor(second, () -> {})),
        () -> inMonitor(second, () -> holding(left, () -> {})),
        () -> holding(left, () -> inMonitor(first, () -> {})));
  }

  @Simulate(seeds = 1)
  void aReaderThatWantsToWrite(Simulation sim) {
    var lock = new ReentrantReadWriteLock();
    assertFailsAtOnce(
        sim,
        "holds for reading",
        () -> holding(lock.readLock(), () -> holding(lock.writeLock(), () -> {})));
  }

  @Test
  void aCycleThatAnInterruptCouldEndFailsTheRunAtItsEnd() {
    var sim = new Simulation(1);
    sim.host("host")
        .start(_ -> spawn(() -> holding(left, () -> spawn(() -> holding(left, () -> {})).join())));
    sim.runFor(ofMinutes(1));
    assertThatThrownBy(sim::close)
        .hasMessageContainingAll("There is a deadlock", "for the end of the thread");
  }

  @Simulate(seeds = 3)
  void aCycleThatIsInterruptedIsLeftAlone(Simulation sim) {
    List<Throwable> ends = new ArrayList<>();
    Thread victim =
        spawn(() -> holding(left, () -> ends.add(catchThrowable(right::lockInterruptibly))));
    Thread other = spawn(() -> holding(right, () -> holding(left, () -> {})));
    sim.runFor(ofMinutes(1));
    victim.interrupt();
    sim.runUntil("both end", () -> !victim.isAlive() && !other.isAlive());
    assertThat(ends).singleElement().isInstanceOf(InterruptedException.class);
  }

  @Simulate(seeds = 3)
  void aCycleWithATimeoutIsLeftAloneEvenAtTheEnd(Simulation sim) {
    Thread patient =
        spawn(() -> holding(left, () -> assertThat(right.tryLock(90, SECONDS)).isFalse()));
    spawn(() -> holding(right, () -> holding(left, () -> {})));
    sim.runFor(ofMinutes(1));
    assertThat(patient.getState()).isEqualTo(Thread.State.TIMED_WAITING);
  }

  @Simulate(seeds = 3)
  void threadsThatWaitForWorkOrForReadersAreLeftAlone(Simulation sim) {
    var work = new LinkedBlockingQueue<String>();
    var lock = new ReentrantReadWriteLock();
    Thread reader = spawn(() -> holding(lock.readLock(), work::take));
    sim.runFor(ofSeconds(1));
    Thread writer = spawn(() -> holding(lock.writeLock(), () -> {}));
    Thread joiner = spawn(writer::join);
    Thread idle = spawn(() -> Thread.currentThread().join());
    sim.runFor(ofMinutes(1));
    assertThat(List.of(reader, writer, joiner, idle)).allMatch(Thread::isAlive);
  }
}

package io.eddy.sim;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.sim.junit.Simulate;
import io.eddy.util.concurrent.DefaultEventExecutor;
import io.eddy.util.concurrent.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** With the agent, the JDK's threads, clocks and locks follow virtual time and the seed. */
class BlockingCodeTest {
  interface Code {
    void run() throws Exception;
  }

  static Thread spawn(Code code) {
    return Thread.ofPlatform()
        .start(() -> {
          try {
            code.run();
          } catch (Exception thrown) {
            throw new AssertionError(thrown);
          }
        });
  }

  private static void assertTook(Simulation sim, Duration expected) {
    assertThat(sim.now()).isBetween(expected, expected.plusMillis(5));
  }

  @Simulate(seeds = 1)
  void everyClockFollowsVirtualTimeAndItsHostsJumps(Simulation sim) throws Exception {
    LongSupplier byReference = System::nanoTime;
    long start = System.nanoTime();
    Thread.sleep(ofDays(1));
    assertThat(byReference.getAsLong() - start).isEqualTo(ofDays(1).toNanos());
    assertThat(Instant.now()).isEqualTo("2030-01-02T00:00:00Z");
    Host host = sim.host("host");
    sim.faults().jumpClock(host, ofHours(5));
    host.start(_ -> {
      assertThat(Instant.now()).isEqualTo("2030-01-02T05:00:00Z");
      assertThat(System.currentTimeMillis()).isEqualTo(host.clock().millis());
      assertThat(System.nanoTime() - start).isEqualTo(ofDays(1).toNanos());
    });
  }

  @Simulate(seeds = 3, twice = true)
  void aPlatformThreadKeepsItsIdentityStateAndInterrupts(Simulation sim) throws Exception {
    var inherited = new InheritableThreadLocal<String>();
    inherited.set("parent's");
    List<Object> seen = new ArrayList<>();
    var thread =
        new Thread("sleeper") {
          @Override
          public void run() {
            seen.addAll(
                List.of(currentThread() == this, currentThread().isVirtual(), inherited.get()));
            assertThatThrownBy(() -> sleep(ofDays(1))).isInstanceOf(InterruptedException.class);
            interrupt();
            seen.add(isInterrupted());
          }
        };
    thread.start();
    assertThat(thread.join(ofHours(1))).isFalse();
    assertThat(thread.getState()).isEqualTo(Thread.State.TIMED_WAITING);
    assertThatThrownBy(thread::start).isInstanceOf(IllegalThreadStateException.class);
    thread.interrupt();
    thread.join();
    assertThat(seen).containsExactly(true, false, "parent's", true);
    assertThat(thread.getState()).isEqualTo(Thread.State.TERMINATED);
    assertTook(sim, ofHours(1));
  }

  @Simulate(seeds = 5, twice = true)
  void everyKindOfPoolRunsItsTasksSideBySide(Simulation sim) throws Exception {
    Host host = sim.host("host");
    List<ExecutorService> pools =
        List.of(
            Executors.newFixedThreadPool(4),
            Executors.newCachedThreadPool(),
            Executors.newScheduledThreadPool(4),
            Executors.newWorkStealingPool(4),
            Executors.newVirtualThreadPerTaskExecutor(),
            Executors.newThreadPerTaskExecutor(Thread::new));
    for (ExecutorService pool : pools) {
      try (pool) {
        for (int i = 0; i < 4; i++) {
          String name = "task " + i;
          pool.submit(() -> {
            Thread.sleep(ofHours(1));
            host.note(name);
            return null;
          });
        }
      }
    }
    assertTook(sim, ofHours(pools.size()));
  }

  @Simulate(seeds = 5, twice = true)
  void completableFuturesTimersAndParallelStreamsAreVirtual(Simulation sim) throws Exception {
    Host host = sim.host("host");
    assertThat(
            CompletableFuture.supplyAsync(() -> 20, CompletableFuture.delayedExecutor(1, HOURS))
                .thenApplyAsync(half -> 2 * half)
                .join())
        .isEqualTo(40);
    assertThatThrownBy(() -> new CompletableFuture<>().orTimeout(1, HOURS).get())
        .hasCauseInstanceOf(TimeoutException.class);
    var fired = new CountDownLatch(1);
    new Timer()
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                fired.countDown();
              }
            },
            HOURS.toMillis(1));
    fired.await();
    new DefaultEventExecutor().schedule(() -> {}, 1, HOURS).sync();
    assertThat(IntStream.range(0, 100).parallel().peek(i -> host.note("" + i)).sum())
        .isEqualTo(4950);
    assertTook(sim, ofHours(4));
  }

  /** Threads contend for a monitor, a lock and a queue, and sleep while they hold them. */
  private static List<Integer> contend(long seed) throws Exception {
    try (var sim = new Simulation(seed)) {
      Queue<Integer> mailbox = new ArrayDeque<>();
      var lock = new ReentrantLock();
      var inside = new AtomicInteger();
      var results = new ArrayBlockingQueue<Integer>(2);
      for (int i = 0; i < 6; i++) {
        int id = i;
        spawn(() -> {
          synchronized (mailbox) {
            assertThat(inside.incrementAndGet()).isOne();
            Thread.sleep(10);
            inside.decrementAndGet();
            mailbox.add(id);
            mailbox.notifyAll();
          }
        });
        spawn(() -> {
          int taken;
          synchronized (mailbox) {
            while (mailbox.isEmpty()) mailbox.wait(id % 2 == 0 ? 0 : 3);
            taken = mailbox.remove();
          }
          lock.lock();
          try {
            Thread.sleep(10);
            results.put(10 * id + taken);
          } finally {
            lock.unlock();
          }
        });
      }
      List<Integer> order = new ArrayList<>();
      while (order.size() < 5) order.add(results.take());
      order.add(
          CompletableFuture.supplyAsync(results::poll, CompletableFuture.delayedExecutor(1, HOURS))
              .join());
      order.add(Long.hashCode(sim.fingerprint()));
      return order;
    }
  }

  @Test
  void theSeedAloneDecidesWhoGetsAMonitorEvenBesideOtherSimulations() throws Exception {
    List<Callable<List<List<Integer>>>> racers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      racers.add(() -> {
        List<List<Integer>> orders = new ArrayList<>();
        for (int seed = 0; seed < 20; seed++) orders.add(contend(seed));
        return orders;
      });
    }
    List<List<Integer>> alone = racers.getFirst().call();
    assertThat(alone.stream().map(order -> order.subList(0, 6)).distinct()).hasSizeGreaterThan(10);
    // A fork-join pool, as JUnit uses for concurrent tests.
    try (ExecutorService real = Executors.newWorkStealingPool(racers.size())) {
      for (var result : real.invokeAll(racers)) assertThat(result.get()).isEqualTo(alone);
    }
  }

  @Test
  void locksThatRealThreadsShareDoNotChangeTheRun() throws Exception {
    var monitor = new Object();
    var lock = new ReentrantLock();
    var entries = new AtomicInteger();
    Runnable useBoth =
        () -> {
          synchronized (monitor) {
            for (int i = 0; i < 2000; i++) entries.incrementAndGet();
          }
          lock.lock();
          try {
            for (int i = 0; i < 2000; i++) entries.incrementAndGet();
          } finally {
            lock.unlock();
          }
        };
    Callable<Long> run =
        () -> {
          try (var sim = new Simulation(1)) {
            for (int i = 0; i < 3; i++) {
              spawn(() -> {
                for (int round = 0; round < 150; round++) {
                  useBoth.run();
                  Thread.sleep(1);
                }
              });
            }
            sim.runFor(ofSeconds(1));
            return sim.fingerprint();
          }
        };
    long alone = run.call();
    var stop = new AtomicBoolean();
    Thread rival =
        spawn(() -> {
          while (!stop.get()) useBoth.run();
        });
    try {
      assertThat(run.call()).isEqualTo(alone);
    } finally {
      stop.set(true);
      rival.join();
    }
  }

  @Simulate(seeds = 20)
  void theTestMayHoldMonitorsWhileThreadsWaitWithTheirs(Simulation sim) throws Exception {
    var outer = new Object();
    var inner = new Object();
    Thread thread =
        spawn(() -> {
          synchronized (inner) {
            Thread.sleep(ofSeconds(1));
            assertThat(Thread.holdsLock(outer)).isFalse();
            synchronized (outer) {
              Thread.sleep(ofSeconds(1));
            }
          }
        });
    synchronized (outer) {
      sim.runFor(ofMinutes(1));
      assertThat(Thread.holdsLock(outer)).isTrue();
      assertThat(thread.getState()).isEqualTo(Thread.State.BLOCKED);
    }
    thread.join();
    assertTook(sim, ofSeconds(61));
  }

  @Simulate(seeds = 3)
  void handlersWaitSideBySideAndEndInAnyOrder(Simulation sim) {
    Host host = sim.host("host");
    Future<?> slow = host.group().submit(() -> new CountDownLatch(1).await(1, HOURS));
    Future<?> quick = host.group().submit(() -> new CountDownLatch(1).await(1, SECONDS));
    quick.syncUninterruptibly();
    assertTook(sim, ofSeconds(1));
    assertThat(slow.isDone()).isFalse();
  }

  @Simulate(seeds = 1)
  void anInterruptEndsAThreadsWaitOnAnEddyFuture(Simulation sim) throws Exception {
    var wait = new FutureTask<>(() -> sim.host("host").group().next().newPromise().await());
    Thread thread = Thread.ofVirtual().start(wait);
    sim.runFor(ofHours(1));
    thread.interrupt();
    assertThatThrownBy(wait::get).hasCauseInstanceOf(InterruptedException.class);
  }

  @Simulate(seeds = 2, twice = true)
  void spinningOnAClockOrAFlagLetsTimePass(Simulation sim) throws Exception {
    var flag = new AtomicBoolean();
    spawn(() -> {
      long end = System.nanoTime() + ofMillis(20).toNanos();
      while (System.nanoTime() < end) {}
      flag.set(true);
    });
    spawn(
            () -> {
              while (!flag.get()) Thread.onSpinWait();
            })
        .join();
    assertTook(sim, ofMillis(20));
  }

  @Simulate(seeds = 3)
  void aPauseHoldsAHostsThreadsAndACrashRunsNoneOfTheirCode(Simulation sim) {
    List<String> steps = new ArrayList<>();
    Host host = sim.host("host");
    host.start(_ ->
        Executors.newSingleThreadExecutor()
            .submit(() -> {
              try {
                while (true) {
                  Thread.sleep(ofMinutes(1));
                  steps.add("minute " + sim.now().toMinutes());
                }
              } finally {
                steps.add("finally");
              }
            }));
    sim.faults().pause(host).endAfter(ofMinutes(5));
    sim.runFor(ofSeconds(390));
    sim.faults().crash(host).endAfter(ofMinutes(10));
    sim.runFor(ofMinutes(11).plusSeconds(1));
    assertThat(steps).containsExactly("minute 6", "minute 17");
  }

  @Test
  void closingEndsEveryThreadAndFreesItsLocks() throws Exception {
    var lock = new ReentrantLock();
    var monitor = new Object();
    var queue = new ArrayBlockingQueue<Integer>(1);
    var wentOn = new AtomicBoolean();
    List<Thread> threads = new ArrayList<>();
    try (var sim = new Simulation(1)) {
      List<Code> waits =
          List.of(
              queue::take,
              () -> {
                synchronized (wentOn) {
                  while (!wentOn.get()) wentOn.wait();
                }
              },
              () -> {
                lock.lock();
                try {
                  synchronized (monitor) {
                    Thread.sleep(ofDays(1));
                  }
                } finally {
                  lock.unlock();
                }
              });
      for (int i = 0; i < 6; i++) {
        Code wait = waits.get(i % 3);
        threads.add(
            spawn(() -> {
              try {
                wait.run();
              } catch (InterruptedException _) {
                wentOn.set(true);
              }
              wentOn.set(true);
            }));
      }
      sim.runFor(ofSeconds(1));
    }
    assertThat(threads).noneMatch(Thread::isAlive);
    assertThat(wentOn).isFalse();
    synchronized (monitor) {
      assertThat(lock.tryLock()).isTrue();
    }
    Thread real = spawn(() -> queue.put(7));
    assertThat(queue.poll(1, MINUTES)).isEqualTo(7);
    real.join();
  }

  @Test
  void otherThreadsKeepTheRealClockWhileASimulationIsOpen() throws Exception {
    Instant before = Instant.now();
    try (var sim = new Simulation(1)) {
      Thread.sleep(ofDays(1));
      Set<Instant> seen = new HashSet<>();
      sim.outside(() -> {
        seen.add(Instant.now());
        spawn(() -> seen.add(Instant.ofEpochMilli(System.currentTimeMillis() + 1))).join();
        return null;
      });
      assertThat(seen)
          .hasSize(2)
          .allSatisfy(time -> assertThat(time).isBetween(before, before.plus(ofHours(1))));
      assertThat(sim.now()).isEqualTo(ofDays(1));
    }
  }

  @Simulate(seeds = 1)
  void aDeadlockNamesEachThreadItsLineAndTheHolder(Simulation sim) {
    var monitor = new Object();
    var lock = new ReentrantLock();
    sim.host("host")
        .start(_ -> {
          spawn(
                  () -> {
                    synchronized (monitor) {
                      Thread.sleep(1);
                      lock.lockInterruptibly();
                    }
                  })
              .setName("first");
          spawn(
                  () -> {
                    lock.lockInterruptibly();
                    Thread.sleep(1);
                    synchronized (monitor) {
                      lock.unlock();
                    }
                  })
              .setName("second");
        });
    assertThatThrownBy(() -> new CountDownLatch(1).await())
        .hasMessageContainingAll(
            "Nothing is left",
            "\"first\" waits for a lock that the thread \"second\" of host holds at",
            "\"second\" waits for a lock that the thread \"first\" of host holds at",
            "BlockingCodeTest.java:");
  }

  @Simulate(seeds = 1)
  void aBugThatEndsAThreadFailsTheRunUnlessItsHandlerExpectsIt(Simulation sim) {
    Runnable refuses =
        () -> {
          throw new IllegalStateException("refused");
        };
    List<Throwable> handled = new ArrayList<>();
    Thread.ofPlatform().uncaughtExceptionHandler((_, thrown) -> handled.add(thrown)).start(refuses);
    sim.runFor(ofSeconds(1));
    assertThat(handled).hasSize(1);
    Thread.ofVirtual().start(refuses);
    assertThatThrownBy(() -> sim.runFor(ofSeconds(1))).hasMessageContaining("refused");
  }
}

package io.eddy.sim;

import static io.eddy.sim.BlockingCodeTest.spawn;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.eddy.channel.DefaultEventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.sim.BlockingCodeTest.Code;
import io.eddy.sim.junit.Simulate;
import io.eddy.testkit.Await;
import io.eddy.util.concurrent.DefaultEventExecutor;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cannot be simulated fails the run, even if the program swallows the error. */
class EscapesTest {
  private static void assertEscapes(Code code, String... words) {
    try (var sim = new Simulation(1)) {
      sim.host("host").start(_ -> spawn(() -> swallow(code)));
      assertThatThrownBy(() -> sim.runFor(ofHours(1)))
          .isInstanceOf(SimulationFailure.class)
          .hasMessageContaining("code on host")
          .hasMessageContainingAll(words)
          .hasStackTraceContaining("EscapesTest.java");
      assertThat(sim.now()).isLessThan(ofSeconds(1));
    }
  }

  private static boolean swallow(Code code) {
    return catchThrowable(code::run) != null;
  }

  private static final class Sleepy {
    static final boolean THREW = swallow(() -> Thread.sleep(1));
  }

  @Test
  void realSocketsProcessesAndExits() {
    String remedy = "Simulation.outside()";
    assertEscapes(() -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()), "socket", remedy);
    assertEscapes(DatagramChannel::open, "real socket", remedy);
    assertEscapes(Selector::open, "selector", remedy);
    assertEscapes(() -> new ProcessBuilder("true").start(), "real process", remedy);
    assertEscapes(() -> System.exit(3), "end the JVM", "kill(host)");
    assertEscapes(() -> new DefaultEventLoop().execute(() -> {}), "DefaultEventLoopGroup");
  }

  @Test
  void aTimerFromOutside() {
    var timer = new Timer();
    var task =
        new TimerTask() {
          @Override
          public void run() {}
        };
    try {
      assertEscapes(() -> timer.schedule(task, 1), "java.util.Timer", "Make it inside");
    } finally {
      timer.cancel();
    }
  }

  @Test
  void aWaitInAStaticInitializer() {
    assertEscapes(() -> assertThat(Sleepy.THREW).isTrue(), "static initializer");
  }

  @Test
  void poolsGroupsAndThreadsFromOutside() throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(1);
        EventLoopGroup group = EventLoopGroup.create(1)) {
      pool.submit(() -> {}).get();
      assertEscapes(() -> pool.execute(() -> {}), "has run outside", "Make the pool inside");
      assertEscapes(() -> group.execute(() -> {}), "real thread", "Make its group inside");
    }
    try (var executor = new DefaultEventExecutor()) {
      executor.submit(() -> {}).get();
      assertEscapes(() -> executor.execute(() -> {}), "gave a task to the real");
    }
    var queue = new LinkedBlockingQueue<String>();
    Thread real = spawn(queue::take);
    Await.until("it waits", () -> real.getState() == Thread.State.WAITING);
    assertEscapes(() -> queue.add("work"), "woke the real thread");
    real.join();
  }

  @Test
  void aTaskForARealExecutorThatIsBusy() throws Exception {
    try (EventLoopGroup loops = EventLoopGroup.create(1);
        var virtual = new VirtualThreadEventExecutorGroup()) {
      for (EventExecutor real : List.of(loops.next(), virtual.next())) {
        var busy = new Semaphore(0);
        real.execute(busy::acquireUninterruptibly);
        Await.until("it is busy", busy::hasQueuedThreads);
        try {
          assertEscapes(() -> real.execute(() -> {}), "gave a task to the real");
          assertEscapes(() -> real.schedule(() -> {}, 1, SECONDS), "gave a task to the real");
        } finally {
          busy.release();
        }
      }
    }
  }

  @Test
  void theRealStandardInputButNoOtherFile(@TempDir Path folder) throws Exception {
    assertEscapes(new FileInputStream(FileDescriptor.in)::read, "standard input", "System.setIn");
    File file = Files.writeString(folder.resolve("input"), "y").toFile();
    try (var _ = new Simulation(1);
        var in = new FileInputStream(file)) {
      assertThat(in.read()).isEqualTo('y');
    }
  }

  @Test
  void aRealThreadWakesOneThatHasQueuedForALockBefore() throws Exception {
    var latch = new CountDownLatch(1);
    assertWakeUpIsNoticed(latch::await, latch::countDown);
    var queue = new LinkedBlockingQueue<String>();
    assertWakeUpIsNoticed(queue::take, () -> queue.add("answer"));
  }

  private static void assertWakeUpIsNoticed(Code waits, Code wakes) throws Exception {
    var lock = new ReentrantLock();
    try (var sim = new Simulation(1)) {
      lock.lock();
      try {
        spawn(() -> {
          lock.lockInterruptibly();
          try {
            sim.host("host").note("it has had the lock");
          } finally {
            lock.unlock();
          }
          waits.run();
        });
        sim.runFor(ofSeconds(1));
      } finally {
        lock.unlock();
      }
      sim.runFor(ofSeconds(1));
      sim.outside(() -> spawn(wakes).join(Await.PATIENCE));
      assertThatThrownBy(() -> sim.runFor(ofSeconds(1))).hasMessageContaining("The real thread");
    }
  }

  @Simulate(seeds = 1)
  void aPoolThatFailsToMakeAThreadGetsNoOtherHostsThreads(Simulation sim) {
    ThreadFactory broken =
        _ -> {
          throw new IllegalStateException("no threads");
        };
    sim.host("ash")
        .start(_ -> swallow(() -> Executors.newCachedThreadPool(broken).execute(() -> {})));
    var ran = new AtomicBoolean();
    sim.host("birch").start(_ -> spawn(() -> ran.set(true)));
    sim.faults().crash(sim.host("ash"));
    sim.runFor(ofSeconds(1));
    assertThat(ran).isTrue();
  }

  @Test
  void whatAnEarlierRunLeftInAStaticField() {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    EventLoopGroup group;
    try (var _ = new Simulation(1)) {
      // A pool that has never run is the test's.
      assertThat(CompletableFuture.supplyAsync(() -> 7, pool).join()).isEqualTo(7);
      group = EventLoopGroup.create();
    }
    assertEscapes(() -> pool.execute(() -> {}), "Host.startMain()");
    assertEscapes(() -> group.execute(() -> {}), "earlier simulation", "Host.startMain()");
  }

  @Simulate(seeds = 1)
  void hostsMayShareTheTestsPoolButNotEachOthers(Simulation sim) {
    ExecutorService[] pools = {Executors.newCachedThreadPool(), null};
    sim.host("owner").start(_ -> pools[0].submit(() -> {}).get());
    sim.faults().crash(sim.host("owner")).end();
    sim.host("owner").start(_ -> pools[1] = Executors.newCachedThreadPool());
    sim.host("guest").start(_ -> pools[0].submit(() -> {}).get());
    sim.host("guest").group().execute(() -> swallow(() -> pools[1].execute(() -> {})));
    assertThatThrownBy(() -> sim.runFor(ofSeconds(1)))
        .hasMessageContaining("code on guest used a thread pool of owner");
  }

  @Test
  void theTestsThreadCannotBeSuspendedAtAMonitor() {
    var monitor = new Object();
    assertThatThrownBy(
            () -> {
              try (var sim = new Simulation(1)) {
                spawn(() -> {
                  synchronized (monitor) {
                    Thread.sleep(ofHours(1));
                  }
                });
                sim.runFor(ofSeconds(1));
                synchronized (monitor) {
                  sim.host("host").note("too late");
                }
              }
            })
        .hasMessageContainingAll("wants the monitor of a java.lang.Object", "Use a Lock")
        .hasStackTraceContaining("EscapesTest.java");
    assertThatThrownBy(
            () -> {
              try (var _ = new Simulation(1)) {
                synchronized (monitor) {
                  while (!Thread.interrupted()) monitor.wait();
                }
              }
            })
        .hasMessageContainingAll("the test called Object.wait()", "runUntil");
  }

  @Simulate(seeds = 1)
  void aFailureReachesATestThatWaitsOnAQueue(Simulation sim) {
    assertThatThrownBy(new LinkedBlockingQueue<>()::take).hasMessageContaining("Nothing is left");
    assertThat(Thread.interrupted()).isFalse();
  }

  @Simulate(seeds = 1)
  @SuppressWarnings("AddressSelection") // Programs use these.
  void theJdkLooksUpSimulatedNames(Simulation sim) throws Exception {
    Host host = sim.host("ash");
    assertThat(new InetSocketAddress("ash", 80)).isEqualTo(host.address(80));
    assertThat(InetAddress.getByName("10.0.0.1").getCanonicalHostName()).isEqualTo("ash");
    assertThatThrownBy(() -> InetAddress.getByName("nowhere.invalid"))
        .isInstanceOf(UnknownHostException.class)
        .hasMessageContaining("no simulated host");
    host.start(_ -> assertThat(InetAddress.getLocalHost()).isEqualTo(host.address()));
  }
}

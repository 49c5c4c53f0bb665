package io.eddy.channel;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.Unpooled;
import io.eddy.testkit.Await;
import io.eddy.testkit.Garbage;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.AbstractEventExecutor.LazyRunnable;
import io.eddy.util.concurrent.BlockingOperationException;
import io.eddy.util.concurrent.Future;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventLoopTest extends OnEveryDriver {
  private final Queue<Object> ran = new ConcurrentLinkedQueue<>();

  private SingleThreadIoEventLoop loop() {
    return (SingleThreadIoEventLoop) net.loop().next();
  }

  @Test
  void racingSubmittersStartOneThreadAndKeepTheirOrder() throws Exception {
    var threads = new AtomicInteger();
    EventLoopGroup group =
        net.group(builder ->
            builder.threadFactory(task -> new Thread(task, "loop-" + threads.incrementAndGet())));
    assertThat(threads).hasValue(0);
    int[] next = new int[4];
    IntStream.range(0, next.length)
        .parallel()
        .forEach(submitter -> {
          for (int i = 0; i < 20_000; i++) {
            int expected = i;
            group.execute(() -> {
              if (next[submitter] == expected) next[submitter]++;
            });
          }
        });
    assertThat(group.submit(next::clone).get()).containsOnly(20_000);
    assertThat(threads).hasValue(1);
  }

  @Test
  void aFailedStartCanBeRetried() throws Exception {
    var attempts = new AtomicInteger();
    EventLoopGroup group =
        net.group(builder ->
            builder.executor(task -> {
              if (attempts.incrementAndGet() == 1)
                throw new OutOfMemoryError("unable to create native thread");
              new Thread(task).start();
            }));
    assertThatThrownBy(() -> group.execute(() -> ran.add("rejected")))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("native thread");
    group.submit(() -> ran.add("accepted")).get();
    assertThat(ran).containsExactly("accepted");
  }

  @Test
  void aVirtualThreadCanRunALoop() throws Exception {
    EventLoopGroup group =
        net.group(builder -> builder.threadFactory(Thread.ofVirtual().factory()));
    Peer peer = net.dial(net.serve(group, channel -> channel.pipeline().addLast(Handlers.echo())));
    for (int i = 0; i < 20; i++) {
      group.execute(() -> LockSupport.parkNanos(1000)); // lets it move to another carrier
      peer.roundTrip(100);
    }
  }

  @Test
  void idleLoopsOnVirtualThreadsLeaveTheirCarriersFree() throws Exception {
    int loops = 2 * Runtime.getRuntime().availableProcessors();
    EventLoopGroup group =
        net.group(builder -> builder.loops(loops).threadFactory(Thread.ofVirtual().factory()));
    for (var loop : group) {
      Thread thread = loop.submit(Thread::currentThread).get(Await.PATIENCE.toSeconds(), SECONDS);
      Await.until("it is parked", () -> thread.getState() != Thread.State.RUNNABLE);
    }
  }

  @Test
  void noWakeUpIsLost() throws Exception {
    EventLoop loop = loop();
    for (int i = 0; i < 5_000; i++)
      assertThat(loop.submit(() -> loop.inEventLoop()).get(20, SECONDS)).isTrue();
    assertThat(loop.inEventLoop()).isFalse();
  }

  @Test
  void aLazyTaskWaitsForTheNextWakeUp() throws Exception {
    EventLoop loop = loop();
    Net.turns(loop);
    // The loop may not be asleep yet, so this tries until a task has been seen to wait.
    Await.until(
        "a lazy task is left waiting",
        () -> {
          var done = new CountDownLatch(1);
          loop.execute((LazyRunnable) done::countDown);
          return !loop.newPromise().awaitUninterruptibly(50) && done.getCount() == 1;
        });
    loop.execute((LazyRunnable) () -> ran.add("lazy"));
    loop.submit(() -> ran.add("eager")).get();
    assertThat(ran).containsExactly("lazy", "eager");
  }

  @Test
  void afterIterationTasksFollowTheTurnsTasks() {
    SingleThreadIoEventLoop loop = loop();
    loop.setIoRatio(100);
    loop.execute(() -> {
      loop.execute(() ->
          loop.executeAfterEventLoopIteration(() -> {
            ran.add("after");
            loop.executeAfterEventLoopIteration(() -> ran.add("after the next"));
          }));
      loop.execute(() -> ran.add("task"));
    });
    Await.until("all have run", () -> ran.size() == 3);
    assertThat(ran).containsExactly("task", "after", "after the next");
  }

  @Test
  void aFullQueueRejectsTasksButNotChannelOperations() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.maxPendingTasks(3));
    Net.Wire wire = net.wire(group, _ -> {});
    var gate = new CountDownLatch(1);
    group.submit(() -> ran.add("blocking") && gate.await(20, SECONDS));
    Await.until("the loop is held", () -> !ran.isEmpty());
    for (int i = 0; i < 3; i++) group.execute(() -> {});
    assertThatThrownBy(() -> group.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("maxPendingTasks");
    wire.channel().write(TestStream.buffer(0, 10));
    wire.channel().close();
    gate.countDown();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(10);
  }

  @Test
  void timersFireInOrderAndNeverEarly() throws Exception {
    EventLoop loop = loop();
    loop.submit(
            () -> {
              long start = System.nanoTime();
              loop.execute(() -> ran.add("queued before"));
              loop.schedule(() -> ran.add("no delay"), 0, SECONDS);
              loop.schedule(() -> ran.add(System.nanoTime() - start >= 300_000), 300, MICROSECONDS);
              return loop.schedule(() -> ran.add("last"), Duration.ofMillis(20));
            })
        .get()
        .get();
    assertThat(ran).containsExactly("queued before", "no delay", true, "last");
  }

  @Test
  void aRateCatchesUpAndADelayDoesNot() {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    var byRate = new AtomicInteger();
    var byDelay = new AtomicInteger();
    Future<?> rate = group.scheduleAtFixedRate(byRate::incrementAndGet, 1, 1, HOURS);
    group.scheduleWithFixedDelay(byDelay::incrementAndGet, 1, 1, HOURS);
    Future<?> failing = group.scheduleAtFixedRate(() -> ran.remove(), 1, 1, HOURS);
    group.execute(() -> clock.set(HOURS.toNanos(5)));
    Await.until("the rate has caught up", () -> byRate.get() == 5);
    assertThat(rate.cancel(false)).isTrue();
    group.execute(() -> clock.set(HOURS.toNanos(6)));
    Await.until("the delay has passed again", () -> byDelay.get() == 2);
    assertThat(byRate).hasValue(5);
    assertThat(failing.cause()).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void aCancelledTimerIsFreed() {
    EventLoop loop = loop();
    var timer = new WeakReference<>(loop.schedule(() -> {}, 1, DAYS));
    Net.turns(loop);
    assertThat(timer.get().cancel(false)).isTrue();
    Await.until(
        "it is collected",
        () -> {
          Garbage.collect();
          return timer.get() == null;
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 50, 80, 99})
  void theIoRatioDividesTheTime(int ratio) throws Exception {
    long ioNanos = MILLISECONDS.toNanos(100);
    long expected = ioNanos * (100 - ratio) / ratio;
    var clock = new AtomicLong();
    var group = net.group(builder -> builder.ticker(clock::get));
    group.setIoRatio(ratio);
    var loop = (SingleThreadIoEventLoop) group.next();
    var spent = new CompletableFuture<Long>();
    Net.Wire wire =
        net.wire(
            group,
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        Handlers.onRead((_, data) -> {
                          data.release();
                          long ioEnd = clock.addAndGet(ioNanos);
                          for (int i = 0; i < 10_000; i++)
                            loop.execute(() -> clock.addAndGet(expected / 2_000));
                          loop.executeAfterEventLoopIteration(
                              () -> spent.complete(clock.get() - ioEnd));
                        })));
    wire.peer().send(1);
    assertThat(spent.get()).isBetween(expected, expected * 105 / 100);
  }

  @Test
  void theIoRatioIsChecked() {
    assertThat(loop().getIoRatio()).isEqualTo(50);
    assertThatThrownBy(() -> loop().setIoRatio(0)).hasMessageContaining("ioRatio");
    assertThatThrownBy(() -> loop().setIoRatio(101)).hasMessageContaining("ioRatio");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 50, 100})
  void aTaskThatResubmitsItselfStarvesNeitherIoNorTimers(int ratio) throws Exception {
    var group = net.loop();
    group.setIoRatio(ratio);
    Peer peer = net.dial(net.serve(group, channel -> channel.pipeline().addLast(Handlers.echo())));
    group.execute(
        new Runnable() {
          @Override
          public void run() {
            if (!group.isShuttingDown()) group.execute(this);
          }
        });
    peer.roundTrip(10);
    assertThat(group.schedule(() -> "fired", 1, MILLISECONDS).get()).isEqualTo("fired");
  }

  @Test
  void aStrategyCanSkipIoOrSpin() throws Exception {
    var choice = new AtomicInteger(SelectStrategy.SELECT);
    var turns = new AtomicLong();
    EventLoopGroup group =
        net.group(builder ->
            builder.selectStrategy(() ->
                (_, _) -> {
                  turns.incrementAndGet();
                  return choice.get();
                }));
    var recorder = new Recorder();
    Net.Wire wire = net.wire(group, channel -> channel.pipeline().addLast(recorder));
    group.submit(() -> choice.set(SelectStrategy.CONTINUE)).get();
    wire.peer().send(1);
    long before = turns.get();
    Await.until("the loop has spun", () -> turns.get() > before + 1000);
    assertThat(recorder.received()).isZero();
    choice.set(SelectStrategy.BUSY_WAIT);
    Await.until("the byte is read", () -> recorder.received() == 1);
    long later = turns.get();
    Await.until("the loop spins on", () -> turns.get() > later + 1000);
  }

  @Test
  void neitherErrorsNorInterruptsKillOrSpinTheLoop() throws Exception {
    var turns = new AtomicLong();
    EventLoopGroup group =
        net.group(builder ->
            builder.selectStrategy(() ->
                (_, _) -> {
                  if (turns.incrementAndGet() == 2) throw new StackOverflowError("strategy");
                  return SelectStrategy.SELECT;
                }));
    group.execute(() -> {
      Thread.currentThread().interrupt();
      throw new OutOfMemoryError("task");
    });
    group.schedule(() -> {}, 150, MILLISECONDS).get();
    assertThat(turns.get()).isLessThan(20);
    assertThat(logs.has("OutOfMemoryError: task") && logs.has("StackOverflowError: strategy"))
        .isTrue();
  }

  @Test
  void waitingOnALoopForItsOwnWorkThrows() throws Exception {
    EventLoopGroup group = net.loop();
    Channel channel = net.wire(group, _ -> {}).channel();
    List<Callable<Object>> waits =
        List.of(
            () -> channel.closeFuture().sync(),
            () -> group.submit(() -> 1).get(),
            () -> channel.write(Unpooled.EMPTY_BUFFER).await(),
            () -> group.invokeAll(List.of(() -> 1)),
            () -> group.invokeAny(List.of(() -> 1)),
            () -> group.awaitTermination(1, DAYS));
    for (Callable<Object> wait : waits)
      assertThat(group.submit(wait).await().cause())
          .isInstanceOf(BlockingOperationException.class)
          .hasMessageContaining("addListener");
  }
}

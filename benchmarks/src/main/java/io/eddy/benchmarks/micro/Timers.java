package io.eddy.benchmarks.micro;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.EventLoop;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.util.concurrent.ScheduledFuture;
import java.util.function.IntConsumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One timer among 100,000. Each call hands a whole batch to the loop, whose wake-up it dwarfs. */
@OperationsPerInvocation(Timers.COUNT)
public class Timers extends Microbenchmark {
  static final int COUNT = 100_000;

  /** A loop with no timers at the start of each call. */
  @State(Scope.Thread)
  public static class Empty {
    final EventLoop loop = new MultiThreadIoEventLoopGroup(1, Transport.best().newFactory()).next();
    final ScheduledFuture<?>[] timers = new ScheduledFuture<?>[COUNT];

    @TearDown(Level.Invocation)
    public void cancelAll() {
      forEach(i -> timers[i].cancel(false));
    }

    @TearDown
    public void stop() {
      loop.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly();
    }

    void schedule(int i) {
      // Deadlines are spread over ten seconds, and do not come in order.
      timers[i] = loop.schedule(() -> {}, 30_000 + i * 7919L % 10_000, MILLISECONDS);
    }

    void forEach(IntConsumer action) {
      loop.submit(
              () -> {
                for (int i = 0; i < COUNT; i++) action.accept(i);
              })
          .syncUninterruptibly();
    }
  }

  /** A loop on which they are all pending at the start of each call. */
  public static class Full extends Empty {
    @Setup(Level.Invocation)
    public void scheduleAll() {
      forEach(this::schedule);
    }
  }

  @Benchmark
  public void schedule(Empty state) {
    state.forEach(state::schedule);
  }

  @Benchmark
  public void cancel(Full state) {
    state.cancelAll();
  }

  @Benchmark
  public void reset(Full state) {
    state.forEach(i -> {
      state.timers[i].cancel(false);
      state.schedule(i);
    });
  }
}

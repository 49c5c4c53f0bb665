package io.eddy.benchmarks.micro;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.EventLoop;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.Transport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One task that another thread gives to a loop. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Tasks extends Microbenchmark {
  private static final int BURST = 1_000;

  @Param public Transport transport;

  private EventLoop loop;

  @Setup
  public void start() {
    loop = new MultiThreadIoEventLoopGroup(1, transport.newFactory()).next();
  }

  @TearDown
  public void stop() {
    loop.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly();
  }

  /** Wakes the loop, and waits for its answer. */
  @Benchmark
  public void roundTrip() throws InterruptedException {
    loop.submit(() -> {}).sync();
  }

  @Benchmark
  @OperationsPerInvocation(BURST)
  public void inBurst() throws InterruptedException {
    for (int i = 1; i < BURST; i++) loop.execute(() -> {});
    roundTrip();
  }
}

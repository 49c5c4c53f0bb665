package io.eddy.benchmarks;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SingleThreadEventLoop;
import io.eddy.channel.Transport;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.memory.BlockPool;
import io.eddy.monitor.Incident;
import io.eddy.monitor.Monitor;
import io.eddy.monitor.Observer;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/**
 * A naive echo server, and a gateway to it, on one loop in a JVM of their own with 128 MB of heap
 * and 128 MB direct.
 */
final class EchoProcess implements AutoCloseable {
  /** What the server holds after a full collection, and what it has used so far. */
  record Usage(
      long heapBytes,
      long pooledBytes,
      long queuedBytes,
      long descriptors,
      long channels,
      long pauses,
      long evictions,
      long peakResidentKb) {}

  /** Two listeners, and both ends of the shared connection. */
  private static final int OWN_CHANNELS = 4;

  private final Process process;
  private final BufferedReader answers;
  final InetSocketAddress address;
  final InetSocketAddress gateway;

  /** With {@code blockMillis} above 0, each request blocks for that long on a virtual thread. */
  EchoProcess(Transport transport, int blockMillis) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:MaxDirectMemorySize=128m",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                EchoProcess.class.getName(),
                transport.name(),
                "" + blockMillis)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = process.inputReader();
    address = nextAddress();
    gateway = nextAddress();
  }

  private InetSocketAddress nextAddress() throws IOException {
    return new InetSocketAddress(
        InetAddress.getLoopbackAddress(), Integer.parseInt(answers.readLine()));
  }

  Usage usage() throws IOException {
    process.getOutputStream().write('?');
    process.getOutputStream().flush();
    long[] figures =
        Arrays.stream(answers.readLine().split(" ")).mapToLong(Long::parseLong).toArray();
    return new Usage(
        figures[0],
        figures[1],
        figures[2],
        figures[3],
        figures[4],
        figures[5],
        figures[6],
        figures[7]);
  }

  /** The usage once this many connections are left, and closed ones have stopped lingering. */
  Usage settledUsage(int connections) throws IOException, InterruptedException {
    for (int i = 0; i < 40 && usage().channels != connections + OWN_CHANNELS; i++)
      Thread.sleep(1000);
    return usage();
  }

  Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  @Override
  public void close() {
    process.destroy();
  }

  public static void main(String[] arguments) throws Exception {
    int blockMillis = Integer.parseInt(arguments[1]);
    try (var blocking = new VirtualThreadEventExecutorGroup();
        var group =
            EventLoopGroup.builder().transport(Transport.valueOf(arguments[0])).loops(1).build()) {
      var pauses = new LongAdder();
      var evictions = new LongAdder();
      Monitor.addObserver(
          new Observer() {
            @Override
            public void happened(Incident incident) {
              if (incident instanceof Incident.ReadPaused) pauses.increment();
              if (incident instanceof Incident.Evicted) evictions.increment();
            }
          });
      SocketAddress echo =
          listen(
              group,
              channel ->
                  channel
                      .pipeline()
                      .addLast(blockMillis > 0 ? blocking : null, new Echo(blockMillis)));
      listen(group, new SharedUpstream(group.next(), echo)::serve);
      while (System.in.read() >= 0) {
        group.submit(((Reactor) group.next()).account()::publish).sync();
        ManagementFactory.getMemoryMXBean().gc();
        String peak =
            Files.readString(Path.of("/proc/self/status"))
                .replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1");
        System.out.printf(
            "%d %d %d %d %d %d %d %s%n",
            ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
            BlockPool.takenBytes(),
            Budget.PROCESS.used(),
            requireNonNull(new File("/proc/self/fd").list()).length,
            ((SingleThreadEventLoop) group.next()).registeredChannels(),
            pauses.sum(),
            evictions.sum(),
            peak);
      }
    }
  }

  /** Prints the port. */
  private static SocketAddress listen(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup)
      throws InterruptedException {
    Channel listener =
        new ServerBootstrap()
            .group(group)
            .childOption(
                ChannelOption.SO_SNDBUF, 16 << 10) // so that stalls reach Eddy's own queues
            .childHandler(setup)
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel();
    var address = (InetSocketAddress) requireNonNull(listener.localAddress());
    System.out.println(address.getPort());
    return address;
  }

  private static final class Echo extends ChannelInboundHandlerAdapter {
    private final int blockMillis;

    Echo(int blockMillis) {
      this.blockMillis = blockMillis;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) throws InterruptedException {
      if (blockMillis > 0) Thread.sleep(blockMillis);
      ctx.writeAndFlush(message, ctx.voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      if (cause instanceof ChannelEvictedException || !(cause instanceof IOException))
        ctx.fireExceptionCaught(cause);
    }
  }
}

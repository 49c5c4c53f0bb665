package io.eddy.benchmarks;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Transport;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

/**
 * {@code Soak TRANSPORT [SECONDS [CONNECTIONS]]}: clients send random sizes, stall, reset and
 * half-close against an {@link EchoProcess}, and check every byte. A quarter go through its
 * gateway's one shared connection, and a few send much and read slowly, which keeps memory under
 * pressure. It fails unless the server's memory and descriptors end where they were after a
 * warm-up.
 */
public final class Soak {
  private static final int WARM_UP_SECONDS = 30;
  private static final int PAUSE_MILLIS = 20_000;
  private static final int STEP = 16 << 10;
  private static final int SLOW_READERS = 6;
  private static final int SLOW_STEP_MILLIS = 20;
  private static final long HEAP_TOLERANCE = 1 << 20;

  /** The most that a loop's receive rings and block cache can hold. */
  private static final long POOL_TOLERANCE = 11 << 20;

  private static final byte[] NOISE = new byte[32 << 20];

  private enum Kind {
    DIRECT,
    SHARED,
    SLOW
  }

  private final Map<String, LongAdder> counts = new ConcurrentSkipListMap<>();
  private final EchoProcess server;
  private final long deadline;

  private Soak(EchoProcess server, int seconds) {
    this.server = server;
    deadline = System.nanoTime() + SECONDS.toNanos(seconds);
  }

  public static void main(String[] arguments) throws Exception {
    Transport transport = Transport.valueOf(arguments[0].toUpperCase(Locale.ROOT));
    int seconds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 600;
    int connections = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 10_000;
    new Random(1).nextBytes(NOISE);
    boolean clean;
    try (var echo = new EchoProcess(transport, 0)) {
      clean = new Soak(echo, Math.min(seconds, WARM_UP_SECONDS)).run(connections);
      EchoProcess.Usage before = echo.settledUsage(0);
      clean &= new Soak(echo, seconds).run(connections);
      EchoProcess.Usage after = echo.settledUsage(0);
      clean &=
          after.queuedBytes() == 0
              && after.pauses() > before.pauses()
              && after.evictions() == 0
              && after.descriptors() == before.descriptors()
              && after.heapBytes() < before.heapBytes() + HEAP_TOLERANCE
              && after.pooledBytes() < POOL_TOLERANCE;
      System.out.printf(
          "before: %s%nafter:  %s%n%s: %s%n", before, after, transport, clean ? "clean" : "FAILED");
    }
    System.exit(clean ? 0 : 1);
  }

  private boolean run(int connections) {
    try (var clients = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int seed = 0; seed < connections; seed++) {
        var random = new SplittableRandom(seed);
        Kind kind = seed < SLOW_READERS ? Kind.SLOW : seed % 4 == 0 ? Kind.SHARED : Kind.DIRECT;
        clients.execute(() -> {
          while (System.nanoTime() < deadline) connection(kind, random);
        });
      }
    }
    System.out.println(counts);
    return counts.keySet().stream().noneMatch(name -> name.startsWith("FAULT"));
  }

  private void count(String what, long amount) {
    counts.computeIfAbsent(what, _ -> new LongAdder()).add(amount);
  }

  private void connection(Kind kind, SplittableRandom random) {
    try (var socket = new Socket()) {
      socket.setReceiveBufferSize(STEP);
      socket.setSoTimeout(60_000);
      socket.setTcpNoDelay(true);
      socket.connect(kind == Kind.SHARED ? server.gateway : server.address, 60_000);
      count("connections", 1);
      while (true) {
        Thread.sleep(kind == Kind.SLOW ? 0 : random.nextInt(PAUSE_MILLIS));
        if (System.nanoTime() > deadline || !exchange(kind, socket, random)) return;
      }
    } catch (IOException | InterruptedException fault) {
      count("FAULT " + fault, 1);
    }
  }

  /** Returns whether the connection goes on. */
  private boolean exchange(Kind kind, Socket socket, SplittableRandom random)
      throws IOException, InterruptedException {
    int usual = 1 + random.nextInt(1 << random.nextInt(random.nextInt(200) == 0 ? 22 : 17));
    int size = kind == Kind.SLOW ? random.nextInt(8 << 20, 24 << 20) : usual;
    int from = random.nextInt(NOISE.length - size);
    int fate = random.nextInt(30);
    boolean reset = fate == 0;
    boolean halfClose = kind == Kind.SLOW ? fate % 2 == 1 : kind == Kind.DIRECT && fate == 1;
    Thread writer =
        Thread.startVirtualThread(() -> {
          try {
            for (int done = 0; done < size; done += STEP)
              socket.getOutputStream().write(NOISE, from + done, Math.min(STEP, size - done));
            if (halfClose) socket.shutdownOutput();
          } catch (IOException failure) {
            if (!reset) count("FAULT " + failure, 1);
          }
        });
    if (random.nextInt(10) == 0) {
      count("stalls", 1);
      Thread.sleep(random.nextInt(2000));
    }
    verify(kind, socket.getInputStream(), from, reset ? random.nextInt(size) : size);
    if (reset) {
      count("resets", 1);
      socket.setSoLinger(true, 0);
      return false;
    }
    writer.join();
    if (halfClose)
      count(socket.getInputStream().read() < 0 ? "half-closes" : "FAULT bytes after the end", 1);
    return !halfClose && fate != 2;
  }

  private void verify(Kind kind, InputStream in, int from, int size)
      throws IOException, InterruptedException {
    byte[] step = new byte[Math.min(STEP, size)];
    for (int done = 0, length; done < size; done += length) {
      length = in.read(step, 0, Math.min(step.length, size - done));
      if (length < 0) throw new EOFException("bytes are missing");
      if (!Arrays.equals(step, 0, length, NOISE, from + done, from + done + length))
        throw new IOException("wrong bytes");
      if (kind == Kind.SLOW) Thread.sleep(SLOW_STEP_MILLIS);
    }
    count("bytes", size);
    count(kind.name().toLowerCase(Locale.ROOT) + " messages", 1);
  }
}

package io.eddy.internal.linux;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Makes the system calls that block, or that must always come from one kernel thread. That is the
 * loop's own thread, unless it is virtual: it would hold its carrier while it waited, and it moves
 * between carriers. A platform thread then makes the calls for it.
 */
public final class KernelThread {
  private static final int CLOCK_THREAD_CPUTIME_ID = 3;

  private @Nullable ExecutorService platform;

  /** The loop's thread calls it first. */
  void enter() {
    Thread loop = Thread.currentThread();
    if (loop.isVirtual())
      platform =
          Executors.newSingleThreadExecutor(
              Thread.ofPlatform().daemon().name("eddy-syscalls-" + loop.threadId()).factory());
  }

  /** As {@link Syscall#call}. */
  public long call(Syscall syscall, long a, long b, long c, long d, long e, long f) {
    if (platform == null) return syscall.call(a, b, c, d, e, f);
    return CompletableFuture.supplyAsync(() -> syscall.call(a, b, c, d, e, f), platform).join();
  }

  /** The processor time that the thread has used, or 0 if the kernel will not say. */
  public long cpuNanos() {
    long time = Scratch.address();
    if (call(Syscall.CLOCK_GETTIME, CLOCK_THREAD_CPUTIME_ID, time, 0, 0, 0, 0) < 0) return 0;
    return SECONDS.toNanos(Memory.getLong(time)) + Memory.getLong(time + Long.BYTES);
  }

  void close() {
    if (platform != null) platform.shutdown();
  }
}

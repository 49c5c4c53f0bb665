package io.eddy.benchmarks.compare;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Another process's CPU time. The JDK reports it in 10 ms ticks, too coarse for a short turn. */
final class CpuClock {
  private static final MethodHandle CLOCK_ID = function("clock_getcpuclockid");
  private static final MethodHandle TIME = function("clock_gettime");

  private CpuClock() {}

  /** User and kernel time, over all its threads. */
  static long nanos(long pid) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment clock = arena.allocate(JAVA_INT);
      MemorySegment time = arena.allocate(JAVA_LONG, 2);
      if ((int) CLOCK_ID.invokeExact((int) pid, clock) == 0
          && (int) TIME.invokeExact(clock.get(JAVA_INT, 0), time) == 0) {
        return SECONDS.toNanos(time.getAtIndex(JAVA_LONG, 0)) + time.getAtIndex(JAVA_LONG, 1);
      }
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
    throw new IOException("Cannot read the CPU time of process " + pid);
  }

  @SuppressWarnings("restricted")
  private static MethodHandle function(String name) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name),
        FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS));
  }
}

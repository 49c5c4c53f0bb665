package io.eddy.util.internal;

import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.memory.MemoryLimits;
import java.io.File;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jctools.queues.atomic.MpmcAtomicArrayQueue;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jctools.queues.atomic.MpscChunkedAtomicArrayQueue;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jctools.queues.atomic.SpscLinkedAtomicQueue;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK says of the platform, and JCTools' queues. It has no {@code Unsafe}, and so none of
 * the methods that take addresses. Any thread may call it.
 */
public final class PlatformDependent {
  public static final boolean BIG_ENDIAN_NATIVE_ORDER =
      ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN;

  private static final int QUEUE_CHUNK = 1024;
  private static final int LARGEST_QUEUE = 1 << 30;

  private PlatformDependent() {}

  public static int javaVersion() {
    return Runtime.version().feature();
  }

  public static boolean isAndroid() {
    return false;
  }

  public static boolean isWindows() {
    return normalizedOs().equals("windows");
  }

  public static boolean isOsx() {
    return normalizedOs().equals("osx");
  }

  public static boolean isJ9Jvm() {
    return System.getProperty("java.vm.name").contains("J9");
  }

  public static boolean isVirtualThread(Thread thread) {
    return thread.isVirtual();
  }

  public static boolean maybeSuperUser() {
    return Set.of("root", "toor", "Administrator").contains(System.getProperty("user.name"));
  }

  public static boolean canEnableTcpNoDelayByDefault() {
    return true;
  }

  public static int bitMode() {
    return Integer.getInteger("sun.arch.data.model", Long.SIZE);
  }

  /** As in the classifiers of native artifacts: linux, osx, windows and so on. */
  public static String normalizedOs() {
    String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    if (name.startsWith("mac")) return "osx";
    return name.startsWith("windows") ? "windows" : name.replace(" ", "");
  }

  /** As in those classifiers: x86_64, aarch_64 and so on. */
  public static String normalizedArch() {
    String name = System.getProperty("os.arch");
    return switch (name) {
      case "amd64" -> "x86_64";
      case "aarch64" -> "aarch_64";
      case "ppc64le" -> "ppcle_64";
      case "s390x" -> "s390_64";
      default -> name;
    };
  }

  public static boolean hasUnsafe() {
    return false;
  }

  public static Throwable getUnsafeUnavailabilityCause() {
    return new UnsupportedOperationException("Eddy does not use sun.misc.Unsafe");
  }

  public static boolean isUnaligned() {
    return false;
  }

  public static boolean useDirectBufferNoCleaner() {
    return false;
  }

  public static boolean hasDirectBufferNoCleanerConstructor() {
    return false;
  }

  public static boolean isExplicitNoPreferDirect() {
    return SystemPropertyUtil.getBoolean("io.netty.noPreferDirect", false);
  }

  public static boolean directBufferPreferred() {
    return !isExplicitNoPreferDirect();
  }

  public static long maxDirectMemory() {
    return MemoryLimits.direct();
  }

  public static long estimateMaxDirectMemory() {
    return maxDirectMemory();
  }

  /** What the pool has reserved. */
  public static long usedDirectMemory() {
    return BlockPool.stats().reservedBytes();
  }

  public static byte[] allocateUninitializedArray(int length) {
    return new byte[length];
  }

  public static File tmpdir() {
    return new File(System.getProperty("io.netty.tmpdir", System.getProperty("java.io.tmpdir")));
  }

  public static File createTempFile(String prefix, String suffix, @Nullable File folder)
      throws IOException {
    return Files.createTempFile((folder == null ? tmpdir() : folder).toPath(), prefix, suffix)
        .toFile();
  }

  public static boolean equals(byte[] a, int aIndex, byte[] b, int bIndex, int length) {
    return length <= 0 || Arrays.equals(a, aIndex, aIndex + length, b, bIndex, bIndex + length);
  }

  public static <T> Queue<T> newMpscQueue() {
    return new MpscUnboundedAtomicArrayQueue<>(QUEUE_CHUNK);
  }

  public static <T> Queue<T> newMpscQueue(int maxCapacity) {
    return newMpscQueue(QUEUE_CHUNK, maxCapacity);
  }

  /** The capacity is rounded up to a power of two, and to two chunks. */
  public static <T> Queue<T> newMpscQueue(int chunkSize, int maxCapacity) {
    int chunk = MathUtil.findNextPositivePowerOfTwo(Math.clamp(chunkSize, 2, LARGEST_QUEUE / 2));
    return new MpscChunkedAtomicArrayQueue<>(
        chunk, Math.clamp(maxCapacity, 2 * chunk, LARGEST_QUEUE));
  }

  public static <T> Queue<T> newSpscQueue() {
    return new SpscLinkedAtomicQueue<>();
  }

  public static <T> Queue<T> newFixedMpscQueue(int capacity) {
    return new MpscAtomicArrayQueue<>(capacity);
  }

  public static <T> Queue<T> newFixedMpmcQueue(int capacity) {
    return new MpmcAtomicArrayQueue<>(capacity);
  }

  public static <T> Deque<T> newConcurrentDeque() {
    return new ConcurrentLinkedDeque<>();
  }

  public static <K, V> ConcurrentMap<K, V> newConcurrentHashMap() {
    return new ConcurrentHashMap<>();
  }

  public static <K, V> ConcurrentMap<K, V> newConcurrentHashMap(int capacity) {
    return new ConcurrentHashMap<>(capacity);
  }

  public static <K, V> ConcurrentMap<K, V> newConcurrentHashMap(
      Map<? extends K, ? extends V> entries) {
    return new ConcurrentHashMap<>(entries);
  }

  public static Random threadLocalRandom() {
    return ThreadLocalRandom.current();
  }

  public static @Nullable ClassLoader getClassLoader(Class<?> type) {
    return type.getClassLoader();
  }

  public static @Nullable ClassLoader getContextClassLoader() {
    return Thread.currentThread().getContextClassLoader();
  }

  public static ClassLoader getSystemClassLoader() {
    return ClassLoader.getSystemClassLoader();
  }

  /** Throws even a checked exception undeclared. */
  @SuppressWarnings("DoNotCallSuggester")
  public static void throwException(Throwable failure) {
    throw Throwables.sneak(failure);
  }
}

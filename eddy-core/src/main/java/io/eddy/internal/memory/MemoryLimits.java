package io.eddy.internal.memory;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import io.eddy.util.internal.Log;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The JVM's memory limits. The first question about direct memory loads the management classes. */
public final class MemoryLimits {
  /** So little memory that holding it is not worth that question. */
  public static final long TRIVIAL_BYTES = 8L << 20;

  /** The limit is -1 if none was set. The JVM then takes that of the heap. */
  private record Direct(long limit, @Nullable BufferPoolMXBean usage) {}

  private static final AtomicBoolean ASKED_EARLY = new AtomicBoolean();
  private static volatile @Nullable Direct direct;

  private MemoryLimits() {}

  /** Asks on a short-lived thread while a driver starts, so that its first buffer need not wait. */
  public static void askEarly() {
    if (direct != null || ASKED_EARLY.getAndSet(true)) return;
    Thread asker =
        new Thread("eddy-memory-limits") {
          @Override
          public void run() {
            known();
          }
        };
    asker.setDaemon(true);
    asker.start();
  }

  public static long heap() {
    return Runtime.getRuntime().maxMemory();
  }

  public static long direct() {
    long limit = known().limit;
    return limit > 0 ? limit : heap();
  }

  /** How much more direct memory the JVM would give without collecting garbage first. */
  static long directLeft() {
    Direct known = known();
    long limit = known.limit < 0 ? heap() : known.limit;
    return limit - (known.usage == null ? 0 : known.usage.getTotalCapacity());
  }

  private static Direct known() {
    Direct known = direct;
    if (known != null) return known;
    try {
      direct = known = new Direct(askLimit(), askUsage());
    } catch (RuntimeException | LinkageError unavailable) {
      direct = known = new Direct(-1, null);
      new Log(MemoryLimits.class).warn("The direct-memory limit is unknown", unavailable);
    }
    return known;
  }

  private static long askLimit() {
    VMOption option =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("MaxDirectMemorySize");
    return option.getOrigin() == VMOption.Origin.DEFAULT ? -1 : Long.parseLong(option.getValue());
  }

  private static @Nullable BufferPoolMXBean askUsage() {
    for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
      if (pool.getName().equals("direct")) return pool;
    }
    return null;
  }
}

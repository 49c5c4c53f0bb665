package io.eddy.internal.memory;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import io.eddy.util.internal.Log;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** The JVM's memory limits. The first query about direct memory loads the management classes. */
public final class MemoryLimits {
  /** Up to this much is used without that query, which takes about 30 ms. */
  public static final long TRIVIAL_BYTES = 2L << 20;

  /** The limit is -1 if none was set. The JVM then takes that of the heap. */
  private record Direct(long limit, @Nullable BufferPoolMXBean usage) {}

  private static volatile @Nullable Direct direct;

  private MemoryLimits() {}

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

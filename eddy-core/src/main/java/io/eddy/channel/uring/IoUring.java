package io.eddy.channel.uring;

import io.eddy.internal.linux.Availability;
import io.eddy.internal.linux.FastOpen;
import io.eddy.internal.uring.UringDriver;
import org.jspecify.annotations.Nullable;

/**
 * Says whether io_uring works here, and without provoking the JVM's warning about native access.
 * Any thread may call it.
 */
public final class IoUring {
  private static final Availability AVAILABILITY =
      new Availability("io_uring", () -> UringDriver.probe());

  private IoUring() {}

  public static boolean isAvailable() {
    return unavailabilityCause() == null;
  }

  /** Why it does not work, or null if it does. */
  public static @Nullable Throwable unavailabilityCause() {
    return AVAILABILITY.cause();
  }

  /** Throws {@link UnsatisfiedLinkError} if it does not work. */
  public static void ensureAvailability() {
    AVAILABILITY.require();
  }

  /** Whether it works, and the system lets a client use {@code TCP_FASTOPEN_CONNECT}. */
  public static boolean isTcpFastOpenClientSideAvailable() {
    return isAvailable() && FastOpen.CLIENT.isAllowed();
  }

  /** Whether it works, and the system lets a listener use {@code TCP_FASTOPEN}. */
  public static boolean isTcpFastOpenServerSideAvailable() {
    return isAvailable() && FastOpen.SERVER.isAllowed();
  }
}

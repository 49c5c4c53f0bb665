package io.eddy.channel.epoll;

import io.eddy.internal.epoll.EpollDriver;
import io.eddy.internal.linux.Availability;
import io.eddy.internal.linux.FastOpen;
import org.jspecify.annotations.Nullable;

/**
 * Says whether epoll works here, and without provoking the JVM's warning about native access. Any
 * thread may call it.
 */
public final class Epoll {
  private static final Availability AVAILABILITY =
      new Availability("epoll", () -> EpollDriver.probe());

  private Epoll() {}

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

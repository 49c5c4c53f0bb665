package io.eddy.channel.epoll;

import io.eddy.internal.epoll.EpollDriver;
import io.eddy.internal.linux.Availability;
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
}

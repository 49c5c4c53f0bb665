package io.eddy.util.internal;

/** Remembers whether an object has been put to use, without showing that in its own API. */
public abstract class Claimable {
  private boolean claimed; // Racy on purpose: it catches a mistake, and guards nothing.

  protected Claimable() {}

  /** Returns true the first time only. */
  public static boolean claim(Claimable object) {
    if (object.claimed) return false;
    object.claimed = true;
    return true;
  }
}

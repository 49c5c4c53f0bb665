package io.eddy.differential;

/** What the channel under test runs on. */
public enum Medium {
  EMBEDDED,
  LOCAL,
  NIO,
  EPOLL,
  IO_URING;

  public boolean isSocket() {
    return this != EMBEDDED && this != LOCAL;
  }
}

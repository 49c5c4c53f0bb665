package io.eddy.internal.linux;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** An eventfd. It is watched edge-triggered, so each write wakes the loop and nothing reads it. */
public final class WakeSignal {
  /**
   * Errno, then the value to write. Short-lived threads wake loops, and should allocate nothing.
   */
  private final MemorySegment memory = Scratch.borrow();

  private int fd; // Guarded by this: a late wake-up must not write to a reused descriptor.

  public WakeSignal() throws IOException {
    fd = Syscall.EVENTFD2.check(Syscall.EVENTFD2.call(0, NativeSocket.NONBLOCK_CLOEXEC, 0));
  }

  public synchronized int fd() {
    return fd;
  }

  public synchronized void raise() {
    if (fd < 0) return;
    long one = memory.address() + Long.BYTES;
    Memory.putLong(one, 1);
    Syscall.WRITE.call(memory, fd, one, Long.BYTES, 0, 0, 0);
  }

  public synchronized void close() {
    if (fd >= 0) Syscall.CLOSE.call(fd);
    fd = -1;
  }
}

package io.eddy.internal.linux;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Locale;

/**
 * The system calls in use. All go through one handle, because linking one for each would add a
 * tenth of a second to start-up. A failed call returns the negative errno, as the kernel does.
 */
@SuppressWarnings("restricted")
public enum Syscall {
  WRITE(1, 64),
  CLOSE(3, 57),
  MMAP(9, 222),
  MUNMAP(11, 215),
  IOCTL(16, 29),
  SENDFILE(40, 71),
  SOCKET(41, 198),
  CONNECT(42, 203),
  SENDTO(44, 206),
  RECVFROM(45, 207),
  SENDMSG(46, 211),
  SHUTDOWN(48, 210),
  BIND(49, 200),
  LISTEN(50, 201),
  GETSOCKNAME(51, 204),
  GETPEERNAME(52, 205),
  SETSOCKOPT(54, 208),
  GETSOCKOPT(55, 209),
  PRCTL(157, 167),
  CLOCK_GETTIME(228, 113),
  EPOLL_CTL(233, 21),
  OPENAT(257, 56),
  EPOLL_PWAIT(281, 22),
  ACCEPT4(288, 242),
  EVENTFD2(290, 19),
  EPOLL_CREATE1(291, 20),
  RECVMMSG(299, 243),
  SENDMMSG(307, 269),
  IO_URING_SETUP(425, 425),
  IO_URING_ENTER(426, 426),
  IO_URING_REGISTER(427, 427),
  EPOLL_PWAIT2(441, 441);

  private final int number;

  Syscall(int x86Number, int armNumber) {
    number = Libc.X86 ? x86Number : armNumber;
  }

  public long call(long a, long b, long c, long d, long e, long f) {
    return call(Scratch.segment(), a, b, c, d, e, f);
  }

  /** With the caller's own place for errno. */
  long call(MemorySegment state, long a, long b, long c, long d, long e, long f) {
    long result = Libc.call(Libc.SYSCALL, state, number, a, b, c, d, e, f);
    return result == -1 ? -Memory.getInt(state.address()) : result;
  }

  public int call(long a, long b, long c) {
    return (int) call(a, b, c, 0, 0, 0);
  }

  public int call(long a) {
    return call(a, 0, 0);
  }

  /** Returns the result of this call, or throws if it is an error. */
  public int check(long result) throws IOException {
    if (result < 0)
      throw new IOException(
          name().toLowerCase(Locale.ROOT) + " failed: " + Errno.text((int) -result));
    return (int) result;
  }
}

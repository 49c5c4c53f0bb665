package io.eddy.internal.uring;

import io.eddy.internal.linux.Errno;
import io.eddy.internal.linux.KernelThread;
import io.eddy.internal.linux.Memory;
import io.eddy.internal.linux.Resources;
import io.eddy.internal.linux.Scratch;
import io.eddy.internal.linux.Syscall;
import io.eddy.internal.uring.Structs.CqOffsets;
import io.eddy.internal.uring.Structs.Cqe;
import io.eddy.internal.uring.Structs.Params;
import io.eddy.internal.uring.Structs.SqOffsets;
import io.eddy.internal.uring.Structs.Sqe;
import io.eddy.internal.uring.Structs.WaitArgument;
import java.io.IOException;
import java.lang.invoke.VarHandle;

/** The submission and completion queues. */
final class Ring {
  static final int POLL_ADD = 6;
  static final int SENDMSG = 9;
  static final int ACCEPT = 13;
  static final int ASYNC_CANCEL = 14;
  static final int CLOSE = 19;
  static final int SEND = 26;
  static final int RECV = 27;
  static final int NOP = 0;

  static final int POLL_ADD_MULTI = 1;
  static final int CQE_F_MORE = 1 << 1;

  private static final int SETUP_CQSIZE = 1 << 3;
  private static final int SETUP_R_DISABLED = 1 << 6;
  private static final int SETUP_SUBMIT_ALL = 1 << 7;
  private static final int SETUP_SINGLE_ISSUER = 1 << 12;
  private static final int SETUP_DEFER_TASKRUN = 1 << 13;
  private static final int ENTER_GETEVENTS = 1;
  private static final int ENTER_EXT_ARG = 1 << 3;
  private static final int ENTER_NO_IOWAIT = 1 << 7;
  private static final int FEAT_NO_IOWAIT = 1 << 17;
  private static final int REGISTER_ENABLE_RINGS = 12;
  private static final long OFF_SQES = 0x10000000L;
  private static final int SQE_BUFFER_SELECT = 1 << 5;
  private static final int ENTRIES = 256;
  private static final int FEWEST_ENTRIES = 16;
  private static final int COMPLETIONS_PER_ENTRY = 16;

  /** Takes completions. It must not submit. */
  @FunctionalInterface
  interface Reaper {
    void reap(long userData, int result, int flags);
  }

  private final KernelThread thread;
  private final int fd;
  private final int enterFlags;
  private final int entries;
  private final int cqMask;
  private final long sqes;
  private final long cqes;
  private final long sqHead;
  private final long sqTail;
  private final long cqHead;
  private final long cqTail;
  private int tail;

  /** The ring belongs to the kernel thread that makes the call in {@link #enable}. */
  Ring(Resources resources, KernelThread thread) throws IOException {
    this.thread = thread;
    long params = Scratch.address();
    fd = resources.descriptor(setUp(params));
    boolean hasNoIowait = (Memory.getInt(params + Params.FEATURES) & FEAT_NO_IOWAIT) != 0;
    enterFlags = ENTER_GETEVENTS | (hasNoIowait ? ENTER_NO_IOWAIT : 0);
    entries = Memory.getInt(params + Params.SQ_ENTRIES);
    int cqEntries = Memory.getInt(params + Params.CQ_ENTRIES);
    cqMask = cqEntries - 1;
    long sqOffsets = params + Params.SQ_OFF;
    long cqOffsets = params + Params.CQ_OFF;
    int arrayOffset = Memory.getInt(sqOffsets + SqOffsets.ARRAY);
    int cqesOffset = Memory.getInt(cqOffsets + CqOffsets.CQES);
    long size =
        Math.max(
            arrayOffset + (long) entries * Integer.BYTES, cqesOffset + (long) cqEntries * Cqe.SIZE);
    long rings = resources.mapping(Memory.mapShared(size, fd, 0), size);
    long sqesSize = (long) entries * Sqe.SIZE;
    sqes = resources.mapping(Memory.mapShared(sqesSize, fd, OFF_SQES), sqesSize);
    sqHead = rings + Memory.getInt(sqOffsets + SqOffsets.HEAD);
    sqTail = rings + Memory.getInt(sqOffsets + SqOffsets.TAIL);
    cqHead = rings + Memory.getInt(cqOffsets + CqOffsets.HEAD);
    cqTail = rings + Memory.getInt(cqOffsets + CqOffsets.TAIL);
    cqes = rings + cqesOffset;
    for (int i = 0; i < entries; i++)
      Memory.putInt(rings + arrayOffset + (long) i * Integer.BYTES, i);
  }

  /** Some kernels count rings against RLIMIT_MEMLOCK, where a smaller one may still fit. */
  private static int setUp(long params) throws IOException {
    int flags = SETUP_SINGLE_ISSUER | SETUP_DEFER_TASKRUN;
    int result = -Errno.ENOMEM;
    for (int size = ENTRIES; size >= FEWEST_ENTRIES && result == -Errno.ENOMEM; size /= 4) {
      Memory.zero(params, Params.SIZE);
      Memory.putInt(params + Params.CQ_ENTRIES, size * COMPLETIONS_PER_ENTRY);
      Memory.putInt(
          params + Params.FLAGS, flags | SETUP_CQSIZE | SETUP_R_DISABLED | SETUP_SUBMIT_ALL);
      result = Syscall.IO_URING_SETUP.call(size, params, 0);
    }
    if (result >= 0) return result;
    String hint =
        switch (-result) {
          case Errno.EPERM ->
              ". A container's seccomp profile or kernel.io_uring_disabled forbids it";
          case Errno.EINVAL -> ". It needs Linux 6.1";
          case Errno.ENOMEM -> ". Raise RLIMIT_MEMLOCK";
          default -> "";
        };
    throw new IOException("io_uring_setup failed: " + Errno.text(-result) + hint);
  }

  /** Whether the kernel counts a wait as idle time, and not as time spent waiting for a disk. */
  boolean waitsAsIdle() {
    return (enterFlags & ENTER_NO_IOWAIT) != 0;
  }

  /** A sandbox may deny this call alone. With no ring, it leaves nothing on the calling thread. */
  static void checkEnterIsAllowed() throws IOException {
    long result = Syscall.IO_URING_ENTER.call(-1, 0, 0, 0, 0, 0);
    if (result != -Errno.EBADF) Syscall.IO_URING_ENTER.check(result);
  }

  void enable() throws IOException {
    register(REGISTER_ENABLE_RINGS, 0, 0);
  }

  void register(int operation, long argument, int count) throws IOException {
    Syscall.IO_URING_REGISTER.check(
        thread.call(Syscall.IO_URING_REGISTER, fd, operation, argument, count, 0, 0));
  }

  private int unsubmitted() {
    return tail - Memory.getInt(sqHead);
  }

  int room() {
    return entries - unsubmitted();
  }

  /** Queues a submission, for which there must be room. It selects from {@code group} unless 0. */
  void add(
      int opcode,
      int target,
      long address,
      int length,
      int operationFlags,
      int priority,
      int group,
      long userData) {
    assert room() > 0;
    long sqe = sqes + (long) (tail++ & (entries - 1)) * Sqe.SIZE;
    int flags = group == 0 ? 0 : SQE_BUFFER_SELECT;
    Memory.putLong(
        sqe + Sqe.OPCODE,
        opcode | inWord(Sqe.FLAGS, flags) | inWord(Sqe.IOPRIO, priority) | inWord(Sqe.FD, target));
    Memory.putLong(sqe + Sqe.ADDR, address);
    Memory.putLong(sqe + Sqe.LEN, length | inWord(Sqe.MSG_FLAGS, operationFlags));
    Memory.putLong(sqe + Sqe.USER_DATA, userData);
    Memory.putLong(sqe + Sqe.BUF_GROUP, group);
  }

  /** Places a field in its word, so that neighbours take one store. Both CPUs are little-endian. */
  private static long inWord(int offset, int value) {
    return Integer.toUnsignedLong(value) << (Byte.SIZE * (offset % Long.BYTES));
  }

  /** Submits what is queued, waits this long for a completion, and hands over all there are. */
  void enter(long timeoutNanos, Reaper reaper) throws IOException {
    VarHandle.releaseFence();
    Memory.putInt(sqTail, tail);
    long result;
    if (timeoutNanos == 0 || timeoutNanos == Long.MAX_VALUE) {
      result = enter(timeoutNanos == 0 ? 0 : 1, enterFlags, 0, 0);
    } else {
      long argument = Scratch.address();
      long timeout = Memory.putTimespec(argument + WaitArgument.SIZE, timeoutNanos);
      Memory.zero(argument, WaitArgument.TS);
      Memory.putLong(argument + WaitArgument.TS, timeout);
      result = enter(1, enterFlags | ENTER_EXT_ARG, argument, WaitArgument.SIZE);
    }
    reap(reaper);
    boolean passing =
        result == -Errno.EINTR
            || result == -Errno.ETIME
            || result == -Errno.EBUSY
            || result == -Errno.EAGAIN;
    if (!passing) Syscall.IO_URING_ENTER.check(result);
  }

  private long enter(int awaited, int flags, long argument, int size) {
    return thread.call(Syscall.IO_URING_ENTER, fd, unsubmitted(), awaited, flags, argument, size);
  }

  private void reap(Reaper reaper) {
    int head = Memory.getInt(cqHead);
    int end = Memory.getInt(cqTail);
    VarHandle.acquireFence();
    try {
      while (head != end) {
        long cqe = cqes + (long) (head++ & cqMask) * Cqe.SIZE;
        long resultAndFlags = Memory.getLong(cqe + Cqe.RES);
        int flags = (int) (resultAndFlags >> (Byte.SIZE * (Cqe.FLAGS - Cqe.RES)));
        reaper.reap(Memory.getLong(cqe + Cqe.USER_DATA), (int) resultAndFlags, flags);
      }
    } finally {
      VarHandle.releaseFence();
      Memory.putInt(cqHead, head);
    }
  }
}

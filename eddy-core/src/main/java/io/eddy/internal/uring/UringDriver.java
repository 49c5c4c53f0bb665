package io.eddy.internal.uring;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.linux.NativeDriver;
import io.eddy.internal.linux.NativeSocket;
import io.eddy.internal.linux.Poll;
import io.eddy.util.internal.Slots;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;

/** Submits a turn's operations and collects its completions, usually in one system call. */
public final class UringDriver extends NativeDriver implements Ring.Reaper {
  /** The low byte of an operation's user data. The rest is its link's slot. */
  static final int IGNORED = 0, WAKE = 1, RECEIVE = 2, ROOM = 3, SEND = 4, RELEASE = 5, HANG_UP = 6;

  private static final int MOST_SUBMISSIONS_PER_LINK = 3;

  /**
   * Reading the thread's clock is a system call. A prime, so as not to fall in step with a load.
   */
  private static final int WAITS_PER_SAMPLE = 31;

  private static volatile boolean waitsAsIdle;

  private final Ring ring;
  private final BufferRing small;
  private final BufferRing large;

  // A slot is reused only after its link's last completion, so user data needs no generation.
  private final Slots<Submitter> links = new Slots<>();
  private final ArrayDeque<Submitter> changed = new ArrayDeque<>();

  /** Completions that await delivery: user data, then result and flags. */
  private long[] completions = new long[512];

  private int collected;
  private int delivered;
  private int sendsInKernel;
  private boolean watchingWake;
  private boolean polled;
  private int waitsUntilSample;

  /** The kernel does the receives inside the wait. This is what a recent one cost. */
  private long workInWait;

  /** A wake-up that comes while a long batch is submitted in parts must still prevent the sleep. */
  private boolean woken;

  public UringDriver() throws IOException {
    try {
      ring = new Ring(resources, thread);
      small = new BufferRing(resources, ring, 1, 4 << 10, 64, 1024);
      large = new BufferRing(resources, ring, 2, 64 << 10, 4, 64);
    } catch (IOException | RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  Ring ring() {
    return ring;
  }

  BufferRing small() {
    return small;
  }

  BufferRing large() {
    return large;
  }

  /** Throws unless this kernel has, and allows, what the driver needs. */
  public static void probe() throws IOException {
    var driver = new UringDriver();
    waitsAsIdle = driver.ring.waitsAsIdle();
    driver.close();
    Ring.checkEnterIsAllowed();
  }

  /** After a probe: whether this kernel can keep an idle loop out of the host's iowait figure. */
  public static boolean waitsAsIdle() {
    return waitsAsIdle;
  }

  @Override
  public void enter() throws IOException {
    super.enter();
    ring.enable();
  }

  @Override
  public Link attach(Socket socket, Listener listener) {
    NativeSocket own = NativeSocket.from(socket);
    if (own.kind().isUdp()) {
      var polled = new PolledLink(this, own, listener);
      polled.slot = links.add(polled);
      return polled;
    }
    var link = new UringLink(this, own, listener);
    link.slot = links.add(link);
    return link;
  }

  void changed(Submitter link) {
    changed.add(link);
  }

  void sendQueued() {
    sendsInKernel++;
  }

  static long userData(int slot, int operation) {
    return (long) slot << 8 | operation;
  }

  void queueCancel(long userData) {
    ring.add(Ring.ASYNC_CANCEL, -1, userData, 0, 0, 0, 0, IGNORED);
  }

  /** Queues a link's last operation, which closes the descriptor unless that is -1. */
  void queueRelease(int slot, int fd) {
    ring.add(fd < 0 ? Ring.NOP : Ring.CLOSE, fd, 0, 0, 0, 0, 0, userData(slot, RELEASE));
  }

  void release(int slot) {
    links.remove(slot);
  }

  @Override
  public int await(long timeoutNanos) throws IOException {
    if (delivered == collected) {
      delivered = collected = 0;
      woken = false;
      boolean stillStarved = small.feed();
      stillStarved |= large.feed();
      queueSubmissions();
      polled = collected > 0 || sendsInKernel > 0 || stillStarved || woken || timeoutNanos == 0;
      if (polled) submit(0);
      else if (--waitsUntilSample > 0) submit(timeoutNanos);
      else sampleWait(timeoutNanos);
    }
    return (collected - delivered) / 2;
  }

  private void sampleWait(long timeoutNanos) throws IOException {
    waitsUntilSample = WAITS_PER_SAMPLE;
    long before = thread.cpuNanos();
    submit(timeoutNanos);
    if (collected > 0) workInWait = Math.max(0, thread.cpuNanos() - before);
  }

  @Override
  public long workNanos() {
    return polled ? Long.MAX_VALUE : workInWait;
  }

  private void queueSubmissions() throws IOException {
    if (!watchingWake) {
      watchingWake = true;
      ring.add(Ring.POLL_ADD, wake.fd(), 0, Ring.POLL_ADD_MULTI, Poll.IN, 0, 0, WAKE);
    }
    while (!changed.isEmpty()) {
      while (ring.room() < MOST_SUBMISSIONS_PER_LINK || !vectors.hasRoom()) submit(0);
      changed.remove().queueSubmissions();
    }
  }

  private void submit(long timeoutNanos) throws IOException {
    ring.enter(timeoutNanos, this);
    // Only if the completion queue overflowed does a send's result take a second call.
    while (sendsInKernel > 0) ring.enter(Long.MAX_VALUE, this);
    vectors.recycle();
  }

  @Override
  public void reap(long userData, int result, int flags) {
    int operation = (int) userData & 0xff;
    if (operation == IGNORED) return;
    if (operation == WAKE) {
      watchingWake = (flags & Ring.CQE_F_MORE) != 0;
      woken = true;
      return;
    }
    if (operation == SEND) sendsInKernel--;
    linkOf(userData).collected(operation, result);
    collect(userData, result, flags);
  }

  void collect(long userData, int result, int flags) {
    if (collected == completions.length) completions = Arrays.copyOf(completions, collected * 2);
    completions[collected++] = userData;
    completions[collected++] = (long) result << 32 | Integer.toUnsignedLong(flags);
  }

  private Submitter linkOf(long userData) {
    return requireNonNull(links.get((int) (userData >>> 8)));
  }

  @Override
  public void deliver() {
    while (delivered < collected) {
      long userData = completions[delivered++];
      long outcome = completions[delivered++];
      linkOf(userData).completed((int) userData & 0xff, (int) (outcome >> 32), (int) outcome);
    }
  }

  @Override
  public String name() {
    return "io_uring";
  }

  @Override
  public boolean isEmpty() {
    return links.size() == 0;
  }
}

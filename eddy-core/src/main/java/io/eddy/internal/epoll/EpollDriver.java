package io.eddy.internal.epoll;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.linux.Errno;
import io.eddy.internal.linux.Memory;
import io.eddy.internal.linux.NativeDriver;
import io.eddy.internal.linux.NativeSocket;
import io.eddy.internal.linux.Poll;
import io.eddy.internal.linux.Scratch;
import io.eddy.internal.linux.Syscall;
import io.eddy.util.internal.Slots;
import java.io.IOException;
import java.util.ArrayDeque;

/** Waits on an epoll set. Changes of interest reach the kernel once, just before the next wait. */
public final class EpollDriver extends NativeDriver {
  private static final int EDGE_TRIGGERED = 1 << 31;
  private static final int ADD = 1;
  private static final int DELETE = 2;
  private static final int MODIFY = 3;
  private static final int CLOEXEC = 0x80000;
  private static final int PR_SET_TIMERSLACK = 29;
  private static final long WAKE_TOKEN = -1;
  private static final int MAX_EVENTS = 1024;
  private static final long RETRY_NANOS = MILLISECONDS.toNanos(100);

  // epoll_event is packed on x86-64 alone.
  private static final int EVENT_SIZE = System.getProperty("os.arch").equals("amd64") ? 12 : 16;
  private static final int DATA_OFFSET = EVENT_SIZE - Long.BYTES;

  private final int epoll;
  private final long events;
  private final Slots<EpollLink> links = new Slots<>();
  private final ArrayDeque<EpollLink> changed = new ArrayDeque<>();
  private final ArrayDeque<EpollLink> released = new ArrayDeque<>();
  private int generation;
  private int eventCount;
  private int nextEvent;
  private boolean lacksPwait2;

  public EpollDriver() throws IOException {
    try {
      epoll =
          resources.descriptor(Syscall.EPOLL_CREATE1.check(Syscall.EPOLL_CREATE1.call(CLOEXEC)));
      events = resources.mapping(Memory.map(MAX_EVENTS * 16L), MAX_EVENTS * 16L);
      control(ADD, wake.fd(), Poll.IN | EDGE_TRIGGERED, WAKE_TOKEN);
    } catch (IOException | RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  /** Throws unless this kernel has what the driver needs. */
  public static void probe() throws IOException {
    var driver = new EpollDriver();
    try {
      driver.await(0);
    } finally {
      driver.close();
    }
  }

  /** By default the kernel lets this thread's timers run 50 microseconds late. */
  @Override
  public void enter() throws IOException {
    super.enter();
    setTimerSlack(1);
  }

  private void setTimerSlack(long nanos) {
    thread.call(Syscall.PRCTL, PR_SET_TIMERSLACK, nanos, 0, 0, 0, 0);
  }

  @Override
  public Link attach(Socket socket, Listener listener) {
    var link = new EpollLink(this, NativeSocket.from(socket), listener);
    // The generation tells an event for a closed link from one for the next holder of its slot.
    link.token = (long) (++generation & Integer.MAX_VALUE) << 32 | links.add(link);
    return link;
  }

  void changed(EpollLink link) {
    changed.add(link);
  }

  void release(EpollLink link) {
    links.remove((int) link.token);
    released.add(link);
  }

  /**
   * A socket with no interest leaves the set, which would otherwise report its hang-up for ever.
   */
  void watch(int fd, int before, int after, long token) throws IOException {
    if (before != after)
      control(before == 0 ? ADD : after == 0 ? DELETE : MODIFY, fd, after, token);
  }

  private void control(int operation, int fd, int interest, long token) throws IOException {
    long event = Scratch.address();
    Memory.putInt(event, interest);
    Memory.putLong(event + DATA_OFFSET, token);
    Syscall.EPOLL_CTL.check(Syscall.EPOLL_CTL.call(epoll, operation, fd, event, 0, 0));
  }

  @Override
  public int await(long timeoutNanos) throws IOException {
    if (nextEvent == eventCount) {
      for (int left = changed.size(); left > 0; left--) changed.remove().applyInterest();
      // What is left is a change that the kernel has refused.
      long nanos = changed.isEmpty() ? timeoutNanos : Math.min(timeoutNanos, RETRY_NANOS);
      nextEvent = eventCount = 0;
      eventCount = collect(released.isEmpty() ? nanos : 0);
    }
    return eventCount - nextEvent + released.size();
  }

  private int collect(long nanos) throws IOException {
    if (lacksPwait2) {
      long millis = Math.min(Math.ceilDiv(nanos, MILLISECONDS.toNanos(1)), Integer.MAX_VALUE);
      long count = thread.call(Syscall.EPOLL_PWAIT, epoll, events, MAX_EVENTS, millis, 0, 0);
      return count == -Errno.EINTR ? 0 : Syscall.EPOLL_PWAIT.check(count);
    }
    long timeout = nanos == Long.MAX_VALUE ? 0 : Memory.putTimespec(Scratch.address(), nanos);
    long count = thread.call(Syscall.EPOLL_PWAIT2, epoll, events, MAX_EVENTS, timeout, 0, 0);
    // It came with Linux 5.11, and older seccomp profiles deny the calls that they do not know.
    lacksPwait2 = count == -Errno.ENOSYS || count == -Errno.EPERM;
    if (lacksPwait2) return collect(nanos);
    return count == -Errno.EINTR ? 0 : Syscall.EPOLL_PWAIT2.check(count);
  }

  @Override
  public void deliver() {
    while (nextEvent < eventCount) {
      long event = events + (long) nextEvent++ * EVENT_SIZE;
      long token = Memory.getLong(event + DATA_OFFSET);
      EpollLink link = token == WAKE_TOKEN ? null : links.get((int) token);
      if (link == null || link.token != token) continue;
      link.ready(Memory.getInt(event), scratch);
    }
    for (int left = released.size(); left > 0; left--) released.remove().released();
  }

  @Override
  public String name() {
    return "epoll";
  }

  @Override
  public boolean isEmpty() {
    return links.size() == 0 && released.isEmpty();
  }

  @Override
  public void leave() {
    setTimerSlack(0);
  }
}

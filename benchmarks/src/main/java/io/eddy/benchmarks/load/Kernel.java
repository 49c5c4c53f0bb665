package io.eddy.benchmarks.load;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.net.InetSocketAddress;

/**
 * An epoll instance and the socket calls of a load, for one thread on 64-bit Linux. Through the
 * JDK's channels the load is slower than an echo server, which then pays for sleeping and waking.
 */
@SuppressWarnings("restricted")
final class Kernel implements Closeable {
  static final int READABLE = 1;
  static final int WRITABLE = 4;

  private static final short AF_INET = 2;
  private static final int SOCK_STREAM = 1;
  private static final int CLOEXEC = 0x80000;
  private static final int SOL_SOCKET = 1;
  private static final int SO_LINGER = 13;
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_NODELAY = 1;
  private static final int MSG_DONTWAIT = 0x40;
  private static final int MSG_NOSIGNAL = 0x4000;
  private static final int EPOLL_CTL_ADD = 1;
  private static final int EPOLL_CTL_MOD = 3;
  private static final int EAGAIN = 11;
  private static final int MAX_EVENTS = 256;

  /** An epoll_event is packed on x86-64 only. Its 8 bytes of data come last. */
  private static final long EVENT_BYTES = "amd64".equals(System.getProperty("os.arch")) ? 12 : 16;

  private static final MethodHandle SOCKET =
      function("socket", JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT);
  private static final MethodHandle SET_OPTION =
      function("setsockopt", JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);
  private static final MethodHandle CONNECT =
      function("connect", JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);
  private static final MethodHandle SEND =
      function("send", JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
  private static final MethodHandle RECEIVE =
      function("recv", JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
  private static final MethodHandle CLOSE = function("close", JAVA_INT, JAVA_INT);
  private static final MethodHandle EPOLL_CREATE = function("epoll_create1", JAVA_INT, JAVA_INT);
  private static final MethodHandle EPOLL_CONTROL =
      function("epoll_ctl", JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS);
  private static final MethodHandle EPOLL_WAIT =
      function("epoll_wait", JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT);

  private interface Call {
    long make() throws Throwable;
  }

  private final Arena arena = Arena.ofConfined();
  private final MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
  private final MemorySegment server = arena.allocate(16, 4);
  private final MemorySegment oneThenZero = arena.allocateFrom(JAVA_INT, 1, 0);
  private final MemorySegment interest = arena.allocate(EVENT_BYTES, 8);
  private final MemorySegment events = arena.allocate(EVENT_BYTES * MAX_EVENTS, 8);
  private final int epoll;

  /** The server's address must be IPv4. */
  Kernel(InetSocketAddress address) throws IOException {
    server.set(JAVA_SHORT, 0, AF_INET);
    server
        .asByteBuffer()
        .position(2)
        .putShort((short) address.getPort())
        .put(address.getAddress().getAddress());
    epoll = call("epoll_create1", () -> (int) EPOLL_CREATE.invokeExact(errno, CLOEXEC));
  }

  MemorySegment allocate(int bytes) {
    return arena.allocate(bytes, 64);
  }

  /** Returns a connected socket, whose input {@link #poll} reports under the tag. */
  int connect(int tag) throws IOException {
    int socket =
        call(
            "socket",
            () -> (int) SOCKET.invokeExact(errno, (int) AF_INET, SOCK_STREAM | CLOEXEC, 0));
    try {
      setOption(socket, IPPROTO_TCP, TCP_NODELAY, 4);
      // On, for 0 s: closing resets, so that ports are not used up by TIME_WAIT.
      setOption(socket, SOL_SOCKET, SO_LINGER, 8);
      call(
          "connect",
          () -> (int) CONNECT.invokeExact(errno, socket, server, (int) server.byteSize()));
      control(EPOLL_CTL_ADD, socket, tag, READABLE);
      return socket;
    } catch (IOException failure) {
      close(socket);
      throw failure;
    }
  }

  void watch(int socket, int tag, int flags) throws IOException {
    control(EPOLL_CTL_MOD, socket, tag, flags);
  }

  /** Returns how many bytes it sent, or -1 if there was no room. */
  int send(int socket, MemorySegment bytes) throws IOException {
    return call(
        "send",
        () ->
            (long)
                SEND.invokeExact(
                    errno, socket, bytes, bytes.byteSize(), MSG_DONTWAIT | MSG_NOSIGNAL));
  }

  /** Returns how many bytes it read: 0 at the end of input, and -1 if none were waiting. */
  int receive(int socket, MemorySegment room) throws IOException {
    return call(
        "recv",
        () -> (long) RECEIVE.invokeExact(errno, socket, room, room.byteSize(), MSG_DONTWAIT));
  }

  /** Returns how many events are ready, without waiting. */
  int poll() throws IOException {
    return call(
        "epoll_wait", () -> (int) EPOLL_WAIT.invokeExact(errno, epoll, events, MAX_EVENTS, 0));
  }

  int flags(int event) {
    return events.get(JAVA_INT, event * EVENT_BYTES);
  }

  int tag(int event) {
    return events.get(JAVA_INT, (event + 1) * EVENT_BYTES - 8);
  }

  void close(int descriptor) throws IOException {
    call("close", () -> (int) CLOSE.invokeExact(errno, descriptor));
  }

  @Override
  public void close() throws IOException {
    try (arena) {
      close(epoll);
    }
  }

  private void setOption(int socket, int level, int name, int bytes) throws IOException {
    call(
        "setsockopt",
        () -> (int) SET_OPTION.invokeExact(errno, socket, level, name, oneThenZero, bytes));
  }

  private void control(int operation, int socket, int tag, int flags) throws IOException {
    interest.set(JAVA_INT, 0, flags);
    interest.set(JAVA_INT, EVENT_BYTES - 8, tag);
    call(
        "epoll_ctl",
        () -> (int) EPOLL_CONTROL.invokeExact(errno, epoll, operation, socket, interest));
  }

  private int call(String name, Call call) throws IOException {
    long result;
    try {
      result = call.make();
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
    if (result >= 0 || errno.get(JAVA_INT, 0) == EAGAIN) return (int) result;
    throw new IOException(name + " failed with errno " + errno.get(JAVA_INT, 0));
  }

  private static MethodHandle function(
      String name, MemoryLayout result, MemoryLayout... arguments) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name),
        FunctionDescriptor.of(result, arguments),
        Linker.Option.captureCallState("errno"));
  }
}

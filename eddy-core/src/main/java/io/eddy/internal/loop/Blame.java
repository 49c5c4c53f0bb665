package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.EventLoop;
import io.eddy.internal.monitor.Frames;
import io.eddy.internal.monitor.Observers;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.monitor.Incident;
import io.eddy.util.concurrent.DefaultThreadFactory;
import io.eddy.util.internal.Log;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;

/** Works out from a blocked loop's stack whose callback it is in. */
final class Blame {
  private static final Log LOG = new Log(EventLoop.class);

  /**
   * Logs on a thread of its own. The loop may be blocked in the logger, and the watchdog must not
   * block there too.
   */
  private static final Executor LOG_THREAD =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          SECONDS,
          new ArrayBlockingQueue<>(16),
          new DefaultThreadFactory("eddy-watchdog-log", true),
          new ThreadPoolExecutor.DiscardPolicy());

  private final List<StackTraceElement> stack;
  private String channel = Incident.UNKNOWN;
  private String handler;

  Blame(List<StackTraceElement> stack, Reactor loop) {
    this.stack = stack;
    // Below the loop's own frames is whatever supplied its thread.
    List<StackTraceElement> called =
        stack.stream()
            .takeWhile(frame -> !frame.getClassName().equals(Reactor.class.getName()))
            .toList();
    handler = Frames.firstOfProgram(called.reversed());
    int innermost = called.size();
    for (BaseChannel candidate : loop.channels()) {
      for (ChannelHandler running : candidate.runningHandlers()) {
        int depth = depthOf(running.getClass(), called);
        if (depth >= innermost) continue;
        innermost = depth;
        channel = candidate.toString();
        handler = running.getClass().getName();
      }
    }
    // If the handler is Eddy's own, name the program's code that it called, such as a listener.
    String above = Frames.firstOfProgram(called.subList(0, innermost).reversed());
    if (Frames.isLibrary(handler) && !above.equals(Incident.UNKNOWN)) handler = above;
  }

  /** The innermost frame that may be one of the handler's methods. */
  private static int depthOf(Class<?> handler, List<StackTraceElement> frames) {
    Set<String> names = new HashSet<>();
    for (Class<?> type = handler; type != Object.class && type != null; type = type.getSuperclass())
      names.add(type.getName());
    return (int) frames.stream().takeWhile(frame -> !names.contains(frame.getClassName())).count();
  }

  void report(String loop, Duration duration) {
    Observers.report(new Incident.LoopBlocked(loop, channel, handler, duration, stack));
    LOG_THREAD.execute(() -> log(loop, duration));
  }

  void reportEnd(String loop, Duration duration) {
    Observers.report(new Incident.LoopUnblocked(loop, channel, handler, duration));
    String text =
        "The loop %s is running again, after about %d ms in %s."
            .formatted(loop, duration.toMillis(), handler);
    LOG_THREAD.execute(() -> LOG.warn(text, null));
  }

  private void log(String loop, Duration duration) {
    boolean inHandler = !channel.equals(Incident.UNKNOWN);
    LOG.warn(
        "The loop "
            + loop
            + " has been blocked for "
            + duration.toMillis()
            + " ms by "
            + handler
            + (inHandler ? " on " + channel : "")
            + ", and all its channels are waiting. "
            + (inHandler
                ? "Add a handler that blocks with pipeline.addLast(executorGroup, handler)."
                : "Run work that blocks on another executor."),
        new BlockedHere(stack));
  }

  /** Carries the loop's stack into the log. */
  private static final class BlockedHere extends Exception {
    private static final long serialVersionUID = 1;

    BlockedHere(List<StackTraceElement> stack) {
      setStackTrace(stack.toArray(StackTraceElement[]::new));
    }
  }
}

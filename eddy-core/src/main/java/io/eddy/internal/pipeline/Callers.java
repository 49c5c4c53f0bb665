package io.eddy.internal.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The handlers whose calls are on the loop's stack, outermost first. Each may fire more messages
 * from the same read when the inner calls return. A channel has this object only if its pipeline
 * was changed inside such a call, and drops it at the first message after those calls have
 * returned. The loop owns it.
 */
final class Callers {
  private final List<Context> running = new ArrayList<>(2);
  private List<Context> stopped = List.of();
  private @Nullable EarlyInput early;

  /** Call it before a running link leaves the pipeline, where it could not be found again. */
  static @Nullable Callers note(Context ends) {
    BaseChannel channel = ends.channel;
    if (channel.callers != null) channel.callers.running.removeIf(link -> link.calls == 0);
    for (Context link = ends.next; link != ends; link = link.next) {
      if (!link.mayBeFiring()) continue;
      if (channel.callers == null) channel.callers = new Callers();
      if (!channel.callers.running.contains(link)) channel.callers.running.add(link);
    }
    return channel.callers;
  }

  /**
   * Finds the innermost handler that is in {@code channelRead}, and returns it. Messages that the
   * handlers outside it go on to fire are dropped as early input.
   */
  static @Nullable Context stopAllButLastReader(Context ends, EarlyInput early) {
    Callers callers = note(ends);
    if (callers == null) return null;
    for (int i = callers.running.size() - 1; i >= 0; i--) {
      if (!callers.running.get(i).isReading()) continue;
      callers.stopped = List.copyOf(callers.running.subList(0, i));
      callers.early = early;
      return callers.running.get(i);
    }
    return null;
  }

  /** Whether the message has been dropped as early input. */
  boolean stops(Context from, Object message) {
    if (running.stream().allMatch(link -> link.calls == 0) || (early != null && early.isOver())) {
      from.channel.callers = null;
      return false;
    }
    return stopped.contains(from) && EarlyInput.stops(early, from, message);
  }
}

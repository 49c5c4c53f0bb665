package io.eddy.internal.monitor;

import io.eddy.monitor.ChannelStats;
import io.eddy.monitor.Incident;
import io.eddy.monitor.LoopStats;
import io.eddy.monitor.MemoryStats;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** Eddy's flight-recorder events. Their names and fields are documented for operators. */
@SuppressWarnings("UnusedVariable") // The recorder reads the fields.
public final class FlightEvents {
  private static final int LONGEST_QUEUES = 10;

  static {
    // All at once: a live stream forgets the strings that it has seen whenever a type is added, and
    // then shows each of them as null.
    List.of(
            LoopBlocked.class,
            LoopUnblocked.class,
            PeerStalled.class,
            ReadPaused.class,
            Evicted.class,
            Leaked.class,
            Loop.class,
            WriteQueue.class,
            Memory.class)
        .forEach(FlightRecorder::register);
  }

  private FlightEvents() {}

  static void commit(Incident incident) {
    Event event =
        switch (incident) {
          case Incident.LoopBlocked it -> new LoopBlocked(it);
          case Incident.LoopUnblocked it -> new LoopUnblocked(it);
          case Incident.PeerStalled it -> new PeerStalled(it);
          case Incident.ReadPaused it -> new ReadPaused(it);
          case Incident.Evicted it -> new Evicted(it);
          case Incident.Leaked it -> new Leaked(it);
        };
    event.commit();
  }

  /** Has the recorder ask for figures whenever a recording wants them. Run the result to stop. */
  public static Runnable offerFigures(Supplier<MemoryStats> memory) {
    Runnable loops = () -> Observers.loops().forEach(loop -> new Loop(loop.stats()).commit());
    Runnable queues =
        () ->
            Observers.longestQueues(LONGEST_QUEUES)
                .forEach(queue -> new WriteQueue(queue).commit());
    Runnable pool = () -> new Memory(memory.get()).commit();
    FlightRecorder.addPeriodicEvent(Loop.class, loops);
    FlightRecorder.addPeriodicEvent(WriteQueue.class, queues);
    FlightRecorder.addPeriodicEvent(Memory.class, pool);
    return () -> List.of(loops, queues, pool).forEach(FlightRecorder::removePeriodicEvent);
  }

  /** The stack of the thread that reports would only mislead. */
  @Category("Eddy")
  @StackTrace(false)
  abstract static class EddyEvent extends Event {}

  @Name("io.eddy.LoopBlocked")
  @Label("Loop Blocked")
  static final class LoopBlocked extends EddyEvent {
    String loop;
    String channel;
    String handler;
    @Timespan long blockedFor;
    String stack;

    LoopBlocked(Incident.LoopBlocked it) {
      loop = it.loop();
      channel = it.channel();
      handler = it.handler();
      blockedFor = it.duration().toNanos();
      stack = it.stack().stream().map(String::valueOf).collect(Collectors.joining("\n"));
    }
  }

  @Name("io.eddy.LoopUnblocked")
  @Label("Loop Unblocked")
  static final class LoopUnblocked extends EddyEvent {
    String loop;
    String channel;
    String handler;
    @Timespan long blockedFor;

    LoopUnblocked(Incident.LoopUnblocked it) {
      loop = it.loop();
      channel = it.channel();
      handler = it.handler();
      blockedFor = it.duration().toNanos();
    }
  }

  @Name("io.eddy.PeerStalled")
  @Label("Peer Stalled")
  static final class PeerStalled extends EddyEvent {
    String loop;
    String channel;
    @DataAmount long queuedBytes;

    PeerStalled(Incident.PeerStalled it) {
      loop = it.loop();
      channel = it.channel();
      queuedBytes = it.queuedBytes();
    }
  }

  @Name("io.eddy.ReadPaused")
  @Label("Read Paused")
  static final class ReadPaused extends EddyEvent {
    String loop;
    String channel;
    String cause;

    ReadPaused(Incident.ReadPaused it) {
      loop = it.loop();
      channel = it.channel();
      cause = it.cause().name();
    }
  }

  @Name("io.eddy.Evicted")
  @Label("Channel Evicted")
  static final class Evicted extends EddyEvent {
    String loop;
    String channel;
    String cause;
    @DataAmount long queuedBytes;

    Evicted(Incident.Evicted it) {
      loop = it.loop();
      channel = it.channel();
      cause = it.cause().name();
      queuedBytes = it.queuedBytes();
    }
  }

  @Name("io.eddy.Leaked")
  @Label("Buffers Leaked")
  static final class Leaked extends EddyEvent {
    String handler;
    int buffers;
    @DataAmount long bytes;

    Leaked(Incident.Leaked it) {
      handler = it.handler();
      buffers = it.buffers();
      bytes = it.bytes();
    }
  }

  @Name("io.eddy.Loop")
  @Label("Loop Statistics")
  @Period("1 s")
  static final class Loop extends EddyEvent {
    String loop;
    String driver;
    @Timespan long idleTime;
    @Timespan long ioTime;
    @Timespan long taskTime;
    long tasksRun;
    int queuedTasks;
    long taskWaitSamples;
    @Timespan long taskWaitTime;
    int timers;
    int channels;
    int pausedChannels;
    int stalledChannels;
    @DataAmount long bytesRead;
    @DataAmount long bytesWritten;
    @DataAmount long queuedBytes;
    @DataAmount long budgetUsedBytes;
    @DataAmount long budgetBytes;
    long wakeUps;
    long selectorRebuilds;
    long timesBlocked;
    long evictions;

    Loop(LoopStats it) {
      loop = it.name();
      driver = it.driver();
      idleTime = it.idleNanos();
      ioTime = it.ioNanos();
      taskTime = it.taskNanos();
      tasksRun = it.tasksRun();
      queuedTasks = it.queuedTasks();
      taskWaitSamples = it.taskWaitSamples();
      taskWaitTime = it.taskWaitNanos();
      timers = it.timers();
      channels = it.channels();
      pausedChannels = it.pausedChannels();
      stalledChannels = it.stalledChannels();
      bytesRead = it.bytesRead();
      bytesWritten = it.bytesWritten();
      queuedBytes = it.queuedBytes();
      budgetUsedBytes = it.budgetUsedBytes();
      budgetBytes = it.budgetBytes();
      wakeUps = it.wakeUps();
      selectorRebuilds = it.selectorRebuilds();
      timesBlocked = it.timesBlocked();
      evictions = it.evictions();
    }
  }

  @Name("io.eddy.WriteQueue")
  @Label("Long Write Queue")
  @Period("1 s")
  static final class WriteQueue extends EddyEvent {
    String loop;
    String channel;
    @DataAmount long queuedBytes;
    boolean stalled;
    boolean paused;

    WriteQueue(ChannelStats it) {
      loop = it.loop();
      channel = it.channel();
      queuedBytes = it.queuedBytes();
      stalled = it.stalled();
      paused = it.paused();
    }
  }

  @Name("io.eddy.Memory")
  @Label("Pool Statistics")
  @Period("1 s")
  static final class Memory extends EddyEvent {
    @DataAmount long usedBytes;
    @DataAmount long reservedBytes;
    @DataAmount long limitBytes;
    long heapFallbacks;
    long leakedBuffers;

    Memory(MemoryStats it) {
      usedBytes = it.usedBytes();
      reservedBytes = it.reservedBytes();
      limitBytes = it.limitBytes();
      heapFallbacks = it.heapFallbacks();
      leakedBuffers = it.leakedBuffers();
    }
  }
}

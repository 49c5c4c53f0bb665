package io.eddy.cli.top;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.EventLoopGroup;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows a frame a second until it is stopped or its JVM ends. */
@Command(name = "top", description = "Watch the loops of a JVM on this machine. Ctrl-C stops.")
public final class TopCommand implements Callable<Integer> {
  /** Longer than a loop takes to report twice, on a busy machine. */
  private static final Duration SILENCE = Duration.ofSeconds(5);

  private static final Duration GLANCE = Duration.ofMillis(250);

  // Netty itself has no such class.
  private static final String BRIDGE_LOOP = "io.netty.internal.loop.Reactor";

  @Spec @Nullable CommandSpec spec;

  @Parameters(paramLabel = "PID", description = "The JVM, as jcmd -l lists it.")
  long pid;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Print N tables as plain lines, and end.")
  @Nullable Integer count;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (count != null && count < 1)
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "--count must be at least 1");
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    var jvm = new Jvm(pid);
    // Asked first, to spare a JVM with nothing to show the start of its recorder.
    if (!jvm.hasLoaded(EventLoopGroup.class.getName()) && !jvm.hasLoaded(BRIDGE_LOOP))
      throw new IOException(
          "JVM " + pid + " has no Eddy in it, or has not yet created an EventLoopGroup");
    try (var lease = new Lease(jvm, Feed.EVENTS);
        var screen = new Screen(out, count == null)) {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> {
                screen.close();
                lease.close();
              }));
      watch(jvm, lease, screen);
    } catch (IOException failure) {
      // A JVM that is ending removes its recordings before it goes.
      if (!jvm.endsWithin(Duration.ofSeconds(2))) throw failure;
    }
    if (!jvm.isAlive()) out.println("JVM " + pid + " has ended.");
    return 0;
  }

  private void watch(Jvm jvm, Lease lease, Screen screen) throws IOException, InterruptedException {
    Instant start = Instant.now();
    lease.renew();
    try (var feed = new Feed(lease.repository(), start, screen.isTerminal())) {
      long heardAt = System.nanoTime();
      for (long shown = 0; (count == null || shown < count) && jvm.isAlive(); ) {
        boolean fresh = feed.await(GLANCE);
        if (feed.hasLostStrings()) {
          lease.renew();
          heardAt = System.nanoTime();
        } else if (fresh || System.nanoTime() - heardAt > SILENCE.toNanos()) {
          if (!screen.show(Layout.lines(pid, feed.take(), screen.size()))) return;
          shown++;
          if (lease.isDue()) lease.renew();
          heardAt = System.nanoTime();
        }
      }
    }
  }
}

package io.eddy.benchmarks.compare;

import io.eddy.benchmarks.load.Shape;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that both commands take. */
final class Settings {
  @Option(names = "--eddy", paramLabel = "DRIVERS", description = "Eddy's drivers, or '' for none.")
  String eddy;

  @Option(names = "--netty", paramLabel = "DRIVERS", description = "Netty's, or '' for none.")
  String netty;

  @Option(names = "--rounds", paramLabel = "N", description = "Turns of 0.2 s for each contender.")
  int rounds = 25;

  @Option(names = "--warm", paramLabel = "SECONDS", description = "Warm-up for each server.")
  double warmSeconds;

  @Option(names = "--connections", paramLabel = "N", description = "Overrides the connections.")
  @Nullable Integer connections;

  @Option(
      names = "--size",
      paramLabel = "BYTES",
      description = "Overrides the size of a request, or of an HTTP response's body.")
  @Nullable Integer size;

  @Option(names = "--depth", paramLabel = "N", description = "Overrides the requests sent at once.")
  @Nullable Integer depth;

  @Option(
      names = "--handlers",
      paramLabel = "N",
      description = "Adds pass-through handlers, each of its own class, after the codecs.")
  int handlers = 0;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Mixin Cores cores = new Cores();

  Settings(String eddy, String netty, double warmSeconds) {
    this.eddy = eddy;
    this.netty = netty;
    this.warmSeconds = warmSeconds;
  }

  /** Runs a command, and exits. A bad option or a failed run is told in one line. */
  static void execute(Callable<Integer> command, String[] args) {
    var line = new CommandLine(command);
    line.setExecutionExceptionHandler((failure, _, _) -> {
      if (!(failure instanceof IllegalArgumentException || failure instanceof IOException)) {
        throw failure;
      }
      System.err.println(failure.getMessage());
      return 1;
    });
    System.exit(line.execute(args));
  }

  void check() {
    if (rounds < 1) throw new IllegalArgumentException("--rounds must be at least 1");
    if (connections != null && connections < 1)
      throw new IllegalArgumentException("--connections must be at least 1");
    if (warmSeconds < 0) throw new IllegalArgumentException("--warm must not be negative");
    if (handlers < 0) throw new IllegalArgumentException("--handlers must not be negative");
  }

  List<Contender> contenders() {
    return Contender.parse(eddy, netty);
  }

  Duration warmUp() {
    return Duration.ofMillis(Math.round(warmSeconds * 1e3));
  }

  Shape override(Shape usual) {
    return new Shape(
        usual.protocol(),
        Objects.requireNonNullElse(connections, usual.connections()),
        Objects.requireNonNullElse(size, usual.size()),
        Objects.requireNonNullElse(depth, usual.depth()),
        usual.tls());
  }
}

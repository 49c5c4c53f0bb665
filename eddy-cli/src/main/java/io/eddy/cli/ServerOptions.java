package io.eddy.cli;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of a command that listens, and the running of its server. */
final class ServerOptions {
  @Option(names = "--host", description = "The address to listen on. Default: ${DEFAULT-VALUE}")
  String host = "127.0.0.1";

  @Option(names = "--port", description = "0 picks a free one. Default: ${DEFAULT-VALUE}")
  int port = 8888;

  @Option(
      names = "--workers",
      description = "Loops that serve connections. Default: ${DEFAULT-VALUE}")
  int workers = 4;

  @Option(
      names = "--transport",
      description = "${COMPLETION-CANDIDATES}. Default: the first that works")
  @Nullable Transport transport;

  private EventLoopGroup group(int loops) {
    var builder = EventLoopGroup.builder().loops(loops);
    return (transport == null ? builder : builder.transport(transport)).build();
  }

  /** Serves until the JVM is asked to stop. */
  void serve(CommandSpec command, ServerBootstrap bootstrap) throws IOException {
    if (port < 0 || port > 65_535)
      throw new ParameterException(command.commandLine(), "--port must be from 0 to 65535");
    if (workers < 1 || workers > 1024)
      throw new ParameterException(command.commandLine(), "--workers must be from 1 to 1024");
    Transport chosen = transport != null ? transport : Transport.best();
    Throwable problem = chosen.unavailabilityCause();
    if (problem != null)
      throw new IOException(chosen + " does not work here: " + problem.getMessage());

    PrintWriter out = command.commandLine().getOut();
    try (EventLoopGroup workerLoops = group(workers);
        EventLoopGroup boss = group(1)) {
      Channel listener =
          bootstrap.group(boss, workerLoops).bind(host, port).syncUninterruptibly().channel();
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> {
                boss.close();
                workerLoops.close();
                out.println("Stopped.");
              }));
      int bound = ((InetSocketAddress) requireNonNull(listener.localAddress())).getPort();
      out.printf(
          "Listening on %s:%d with %s and %d workers. Ctrl-C stops.%n",
          host.contains(":") ? '[' + host + ']' : host, bound, chosen, workers);
      listener.closeFuture().awaitUninterruptibly();
    }
  }
}

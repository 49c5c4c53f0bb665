package io.eddy.cli;

import io.eddy.cli.port.PortCommand;
import io.eddy.cli.text.Printable;
import io.eddy.cli.top.TopCommand;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point, which only chooses a subcommand. */
@Command(
    name = "eddy",
    description = "Tools for Eddy, the event-loop networking library.",
    subcommands = {
      EchoCommand.class,
      ServeCommand.class,
      DoctorCommand.class,
      TopCommand.class,
      PortCommand.class
    })
public final class Eddy {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Eddy() {}

  public static void main(String[] arguments) {
    // Unlike the default writer, this one can tell that a pipe has closed.
    var out = new PrintWriter(System.out, true, System.out.charset());
    System.exit(commandLine().setOut(out).execute(arguments));
  }

  public static CommandLine commandLine() {
    return new CommandLine(new Eddy())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler((failure, command, _) -> {
          if (!(failure instanceof IOException)) throw failure;
          command
              .getErr()
              .println(
                  Printable.line("eddy " + command.getCommandName() + ": " + failure.getMessage()));
          return command.getCommandSpec().exitCodeOnExecutionException();
        });
  }
}

package io.eddy.cli;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Transport;
import io.eddy.handler.ssl.OpenSsl;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "doctor",
    description = "Say which drivers and TLS provider work here, and why others do not.")
final class DoctorCommand implements Runnable {
  @Spec @Nullable CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    out.printf(
        "Java %s on %s %s (%s)%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.version"),
        System.getProperty("os.arch"));
    for (Transport transport : Transport.values()) {
      Throwable problem = transport.unavailabilityCause();
      out.printf(
          "  %-9s %s%n",
          transport, problem == null ? "works" : "does not work: " + problem.getMessage());
    }
    out.printf("EventLoopGroup.create() uses %s.%n", Transport.best());
    Throwable problem = OpenSsl.unavailabilityCause();
    if (problem == null) out.printf("TLS uses %s.%n", OpenSsl.versionString());
    else out.printf("TLS uses the JDK's provider. %s%n", problem.getMessage());
  }
}

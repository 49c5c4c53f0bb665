package io.eddy.cli.port;

import static java.util.Objects.requireNonNull;

import io.eddy.cli.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads the input twice, for its hierarchy and then for its code, so as to keep no code. */
@Command(
    name = "port",
    description = "Say whether code compiled for Netty links once io.netty becomes io.eddy.",
    exitCodeOnExecutionException = 2,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:It links.", "1:It does not.", "2:The input is unreadable or incomplete."})
public final class PortCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  @Parameters(paramLabel = "PATH", arity = "1..*", description = "Jars, wars, classes or folders.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--all", description = "List every class that has a problem, not only three.")
  boolean all;

  @Option(
      names = "--prefix",
      paramLabel = "PACKAGE",
      description = "Where a shaded copy of Netty is. Default: ${DEFAULT-VALUE}")
  String prefix = "io.netty";

  @Override
  public Integer call() throws IOException {
    if (!SourceVersion.isName(prefix))
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "--prefix must be a package, such as io.netty");
    var types = new Types(prefix);
    var report = new Report();
    Inputs.read(
        paths,
        (model, source) -> {
          if (types.isSkipped(model.thisClass().asInternalName())) report.skipped(source);
          else types.add(model);
        });
    Inputs.read(
        paths,
        (model, source) -> {
          if (!types.isSkipped(model.thisClass().asInternalName()))
            new LinkCheck(model, source, types, report).run();
        });
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    for (String line : report.lines(new Alternatives(prefix), all))
      out.println(Printable.line(line));
    return report.verdict().exitCode;
  }
}

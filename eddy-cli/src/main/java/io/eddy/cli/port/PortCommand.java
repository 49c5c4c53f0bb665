package io.eddy.cli.port;

import static java.util.Objects.requireNonNull;

import io.eddy.cli.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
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

  @Option(
      names = "--bridge",
      paramLabel = "JAR",
      description = "Check against this eddy-netty jar, in place of Eddy's libraries.")
  @Nullable Path bridge;

  @Override
  public Integer call() throws IOException {
    if (!SourceVersion.isName(prefix))
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "--prefix must be a package, such as io.netty");
    var types = new Types(prefix);
    if (bridge != null) {
      Inputs.read(List.of(bridge), (model, _) -> types.addToBridge(model));
      if (!types.hasBridge())
        throw new ParameterException(
            requireNonNull(spec).commandLine(), "--bridge must be the jar of eddy-netty");
    }
    var report = new Report();
    Inputs.read(
        paths,
        (model, source) -> {
          String name = model.thisClass().asInternalName();
          if (types.isLibrary(name)) types.addOriginal(model);
          if (types.isSkipped(name)) report.skipped(source);
          else types.add(model);
        });
    Inputs.read(
        paths,
        (model, source) -> {
          if (!types.isSkipped(model.thisClass().asInternalName()))
            new LinkCheck(model, source, types, report).run();
        });
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    // The alternatives are for those who can change the source, which a bridge's user cannot.
    UnaryOperator<String> advice = bridge == null ? new Alternatives(prefix)::to : _ -> "";
    for (String line : report.lines(advice, all)) out.println(Printable.line(line));
    return report.verdict().exitCode;
  }
}

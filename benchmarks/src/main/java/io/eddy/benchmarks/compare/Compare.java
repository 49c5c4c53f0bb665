package io.eddy.benchmarks.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The command that compares costs. Tables go to standard output, and progress to standard error.
 */
@Command(
    name = "Compare",
    showDefaultValues = true,
    sortOptions = false,
    description = {
      "Runs the same programs on Eddy and on Netty, and prints what each costs.",
      "A lead is Netty's lowest cost over Eddy's lowest."
    })
public final class Compare implements Callable<Integer> {
  @Parameters(paramLabel = "WORKLOAD", description = "What to measure.")
  private List<Workload> workloads = List.of(Workload.values());

  @Mixin
  private Settings settings =
      new Settings("io_uring,epoll,nio", "io_uring,io_uring-rings,epoll,nio", 6);

  @Mixin private TlsOptions tls = new TlsOptions();

  @Option(names = "--svg", paramLabel = "FILE", description = "Draws the leads as a bar chart.")
  private @Nullable Path svg;

  private Compare() {}

  public static void main(String[] args) {
    Settings.execute(new Compare(), args);
  }

  @Override
  public Integer call() throws IOException {
    checkOptions();
    var rows = new ArrayList<Row>();
    try (var launcher = new Launcher()) {
      for (Workload workload : workloads) {
        System.err.println("Measuring " + workload + "...");
        rows.addAll(measure(workload, launcher));
      }
    } finally {
      // A late failure must not cost the minutes of results before it.
      for (Row.Table table : Row.Table.values()) {
        List<Row> own = rows.stream().filter(row -> row.table() == table).toList();
        if (!own.isEmpty()) System.out.println(Markdown.table(own));
      }
    }
    rows.removeIf(row -> row.table() == Row.Table.P99);
    if (svg != null) Files.writeString(svg, LeadChart.draw(rows));
    return 0;
  }

  private void checkOptions() {
    settings.check();
    tls.check();
    // An override that does not suit a late workload is refused now, and not minutes from now.
    for (Workload workload : workloads) {
      if (workload.hasLoad()) settings.override(workload.shape());
    }
    if (svg == null) return;
    if (settings.contenders().stream().map(Contender::library).distinct().count() < 2) {
      throw new IllegalArgumentException("--svg draws leads, which need drivers of both libraries");
    }
    if (!Files.isDirectory(svg.toAbsolutePath().resolveSibling("."))) {
      throw new IllegalArgumentException("There is no folder for " + svg);
    }
  }

  private List<Row> measure(Workload workload, Launcher launcher) throws IOException {
    var other = new OtherCosts(settings, launcher);
    return switch (workload) {
      case LOOP -> other.loop();
      case IDLE -> List.of(other.idle());
      case START -> List.of(other.start());
      default -> RequestCosts.measure(workload, settings, tls, launcher);
    };
  }
}

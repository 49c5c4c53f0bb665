package io.eddy.benchmarks.compare;

import static java.util.stream.Collectors.joining;

import io.eddy.benchmarks.load.Shape;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds the programs for each library in a temporary folder, and starts them. */
final class Launcher implements AutoCloseable {
  private final Path work = Files.createTempDirectory(target(), "programs");
  private final Map<Library, String> classPaths = new EnumMap<>(Library.class);

  Launcher() throws IOException {}

  /** Flags for a fixed heap, touched in advance, so that no turn pays for growing it. */
  static List<String> steadyHeap(int megabytes) {
    return List.of("-Xms" + megabytes + "m", "-Xmx" + megabytes + "m", "-XX:+AlwaysPreTouch");
  }

  /** A server for each contender. */
  Children servers(Settings settings, List<String> flags, String service, Shape shape)
      throws IOException {
    return new Children(
        settings.contenders(),
        contender -> server(contender, flags, service, settings.handlers, bodySize(shape)));
  }

  /** The same with TLS, and one key for all. */
  Children tlsServers(
      Settings settings, List<String> flags, Workload workload, Shape shape, TlsOptions tls)
      throws IOException {
    SelfSignedCertificate keys = workload.newCertificate();
    return new Children(
        settings.contenders(),
        contender -> {
          Library library = contender.library();
          var classPath = new StringJoiner(File.pathSeparator).add(build(library));
          for (Path entry : library.tlsClassPath()) classPath.add(asJar(entry).toString());
          return start(
              contender,
              Stream.concat(flags.stream(), tls.flags(library).stream()).toList(),
              classPath.toString(),
              "Server",
              List.of(
                  workload.service(),
                  "" + settings.handlers,
                  "" + bodySize(shape),
                  keys.certificate().toString(),
                  keys.privateKey().toString(),
                  tls.provider(library)));
        });
  }

  private static int bodySize(Shape shape) {
    return shape.protocol().isHttp() ? shape.size() : 0;
  }

  Child server(Contender contender, List<String> flags, String service, int handlers, int bodySize)
      throws IOException {
    return start(contender, flags, "Server", service, "" + handlers, "" + bodySize);
  }

  Child start(Contender contender, List<String> flags, String program, String... arguments)
      throws IOException {
    return start(contender, flags, build(contender.library()), program, List.of(arguments));
  }

  private static Child start(
      Contender contender,
      List<String> flags,
      String classPath,
      String program,
      List<String> arguments)
      throws IOException {
    var command = new ArrayList<>(List.of(Child.jdkTool("java")));
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(contender.library().tuning);
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, program, contender.driver()));
    command.addAll(arguments);
    return new Child(program + " on " + contender, command);
  }

  /** Returns a class path of the programs and that library alone. Only the first call is slow. */
  String build(Library library) throws IOException {
    String built = classPaths.get(library);
    if (built != null) return built;
    Path folder = Files.createDirectory(work.resolve(library.name()));
    var entries = new ArrayList<>(List.of(folder));
    for (Path entry : library.classPath()) entries.add(asJar(entry));
    String classPath = entries.stream().map(Path::toString).collect(joining(File.pathSeparator));

    Path programs = target().resolveSibling("src/main/java/io/eddy/benchmarks/programs");
    port(programs, library, folder);
    if (library == Library.NETTY) port(programs.resolve("netty"), library, folder);
    var arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath));
    for (Path source : javaFiles(folder)) arguments.add(source.toString());
    runTool("javac", arguments.toArray(String[]::new));
    classPaths.put(library, classPath);
    return classPath;
  }

  /** Classes load at another speed from a folder, and users have jars. */
  private Path asJar(Path entry) throws IOException {
    if (!Files.isDirectory(entry)) return entry;
    Path jar = Files.createTempFile(work, "library", ".jar");
    runTool("jar", "--create", "--file", jar.toString(), "-C", entry.toString(), ".");
    return jar;
  }

  /** The module's build folder, wherever the command was run from. */
  private static Path target() {
    URL classes = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(classes.toString())).resolve("..").normalize();
  }

  private static void port(Path from, Library library, Path to) throws IOException {
    for (Path file : javaFiles(from)) {
      String source = Files.readString(file).replaceFirst("package .*;", "");
      if (library == Library.NETTY) source = source.replace("io.eddy.", "io.netty.");
      Files.writeString(to.resolve(file.getFileName()), source);
    }
  }

  private static List<Path> javaFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".java") && !file.endsWith("package-info.java"))
          .toList();
    }
  }

  private static void runTool(String name, String... arguments) throws IOException {
    int status = ToolProvider.findFirst(name).orElseThrow().run(System.err, System.err, arguments);
    if (status != 0) throw new IOException(name + " failed with status " + status);
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(work)) {
      for (Path file : files.toList().reversed()) Files.delete(file);
    }
  }
}

package io.eddy.benchmarks.compare;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A library under test: its jars, its JVM flags, and the drivers that the programs offer. */
enum Library {
  EDDY(
      "Eddy",
      "eddy-(core|handlers|http|http2)/target/[^/]+|jctools-[^/]+",
      "eddy-openssl/target/[^/]+",
      List.of(),
      List.of("io_uring", "epoll", "nio", "io_uring-busy", "epoll-busy", "nio-busy")),
  NETTY(
      "Netty",
      "netty-(?!tcnative)[^/]+\\.jar",
      "netty-tcnative[^/]+\\.jar",
      List.of("--sun-misc-unsafe-memory-access=allow", "-Dio.netty.leakDetection.level=disabled"),
      List.of("io_uring", "io_uring-rings", "epoll", "nio", "epoll-busy"));

  private final String title;
  private final String classPathEntry;
  private final String tlsEntry;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> tuning;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> drivers;

  Library(
      String title,
      String classPathEntry,
      String tlsEntry,
      List<String> tuning,
      List<String> drivers) {
    this.title = title;
    this.classPathEntry = ".*/(" + classPathEntry + ")";
    this.tlsEntry = ".*/(" + tlsEntry + ")";
    this.tuning = tuning;
    this.drivers = drivers;
  }

  /** This library's part of the running JVM's class path. */
  List<Path> classPath() {
    return entriesMatching(classPathEntry);
  }

  /** Its native TLS provider, which programs without TLS do not get. */
  List<Path> tlsClassPath() {
    return entriesMatching(tlsEntry);
  }

  private static List<Path> entriesMatching(String pattern) {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.matches(pattern))
        .map(Path::of)
        .toList();
  }

  @Override
  public String toString() {
    return title;
  }
}

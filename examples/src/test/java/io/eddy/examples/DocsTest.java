package io.eddy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles the Java in the README and the docs. A block that names its package is a file, one that
 * ends with a brace is a member, and the rest of a page's blocks are one method's body.
 */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");

  @SuppressWarnings("InlineFormatString")
  private static final String PAGE =
      """
      import static java.nio.charset.StandardCharsets.*;
      import static org.assertj.core.api.Assertions.assertThat;
      import static org.junit.jupiter.api.Assertions.*;
      import java.io.File;
      import java.time.Duration;
      import java.util.*;
      %s
      class Page {
        // What the prose takes for granted.
        static final int MAX_FRAME = 1024;
        static Channel channel;
        static ChannelPipeline pipeline;
        static ChannelHandler handler;
        static EventLoopGroup group;
        static java.net.SocketAddress address;
        static Simulation sim;
        static io.micrometer.core.instrument.MeterRegistry registry;
        static int leaders() { return 1; }
        static class DatabaseHandler extends ChannelInboundHandlerAdapter {}
        static class MyRequestHandler extends ChannelInboundHandlerAdapter {}
        %s
        static void body() throws Exception {
          %s
        }
      }
      """;

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  /** Every package that a library exports. */
  private static String imports() throws IOException {
    var imports = new StringBuilder();
    for (String library : List.of("core", "handlers", "http", "http2", "micrometer", "sim")) {
      String module =
          Files.readString(ROOT.resolve("eddy-" + library + "/src/main/java/module-info.java"));
      Pattern.compile("exports ([\\w.]+);")
          .matcher(module)
          .results()
          .forEach(export -> imports.append("import ").append(export.group(1)).append(".*;\n"));
    }
    return imports.toString();
  }

  private List<String> errorsIn(String markdown) throws IOException {
    List<Path> files = new ArrayList<>();
    var members = new StringBuilder();
    var body = new StringBuilder();
    for (String block : BLOCK.matcher(markdown).results().map(found -> found.group(1)).toList()) {
      if (block.startsWith("package "))
        files.add(
            Files.writeString(
                folder.resolve(block.replaceAll("(?s).*?class (\\w+).*", "$1.java")), block));
      else if (block.strip().endsWith("}")) members.append("static ").append(block);
      else body.append(block);
    }
    files.add(
        Files.writeString(folder.resolve("Page.java"), PAGE.formatted(imports(), members, body)));
    var compiler = ToolProvider.getSystemJavaCompiler();
    var errors = new DiagnosticCollector<JavaFileObject>();
    try (var manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      compiler
          .getTask(
              null,
              manager,
              errors,
              List.of("-proc:none", "-d", folder.toString()),
              null,
              manager.getJavaFileObjectsFromPaths(files))
          .call();
    }
    return errors.getDiagnostics().stream().map(String::valueOf).toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCodeCompiles(Path page) throws IOException {
    assertThat(errorsIn(Files.readString(page))).isEmpty();
  }

  @Test
  void aMistakeWouldBeNoticed() throws IOException {
    assertThat(errorsIn("```java\npipeline.addSomewhere(handler);\n```\n"))
        .singleElement()
        .asString()
        .contains("addSomewhere");
  }
}

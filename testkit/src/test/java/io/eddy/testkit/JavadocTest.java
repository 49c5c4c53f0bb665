package io.eddy.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Checks the Javadoc of whichever library it is compiled into. */
@EnabledIf("exportsApi")
final class JavadocTest {
  private static final Path SOURCES = Path.of("src/main/java");

  private static ApiSources api;

  static boolean exportsApi() throws IOException {
    return Files.exists(SOURCES.resolve("module-info.java"))
        && !ApiSources.exportedPackages(SOURCES).isEmpty();
  }

  @BeforeAll
  static void parse() throws IOException {
    api = new ApiSources(SOURCES);
  }

  @Test
  void packagesTypesAndTheMethodsOfInterfacesAndAbstractClassesAreDocumented() {
    assertThat(api.undocumented).isEmpty();
  }

  @Test
  void snippetsCompile() throws IOException {
    if (api.snippets.isEmpty()) return;
    String imports = importsOfLibraries();
    List<JavaFileObject> sources = new ArrayList<>();
    for (Map.Entry<String, String> snippet : api.snippets.entrySet()) {
      String code = classFor(snippet.getValue(), sources.size(), imports);
      var place = URI.create("snippet:/" + snippet.getKey().replaceAll("[^\\w.]+", "-"));
      sources.add(SimpleJavaFileObject.forSource(place, code));
    }
    var problems = new DiagnosticCollector<JavaFileObject>();
    var options = List.of("-proc:none", "-cp", System.getProperty("java.class.path"));
    var compiler = ToolProvider.getSystemJavaCompiler();
    try (var files = compiler.getStandardFileManager(null, null, null)) {
      ((JavacTask) compiler.getTask(null, files, problems, options, null, sources)).analyze();
    }
    assertThat(problems.getDiagnostics()).isEmpty();
  }

  /**
   * A snippet is the body of a method. It may use these imports and variables, and any library's
   * exported types.
   */
  private static String classFor(String snippet, int number, String imports) {
    return """
    import static java.nio.charset.StandardCharsets.*;
    import static java.util.concurrent.TimeUnit.*;
    import io.eddy.monitor.Observer;
    import java.io.*;
    import java.net.*;
    import java.nio.file.*;
    import java.time.*;
    import java.util.*;
    import java.util.concurrent.TimeoutException;
    %s
    class Snippet%d {
      EventLoopGroup group;
      Channel channel;
      ChannelPool pool;
      ChannelPipeline pipeline;
      ChannelHandlerContext ctx;
      ChannelHandler handler;
      ByteBuf buffer;

      void run() throws Exception {
    %s
      }
    }
    """
        .formatted(imports, number, snippet);
  }

  /** Of this library, and of the others that are on its class path. */
  private static String importsOfLibraries() throws IOException {
    var imports = new StringBuilder();
    try (var modules = Files.newDirectoryStream(Path.of(".."), "eddy-*")) {
      for (Path module : modules) {
        if (!Files.exists(module.resolve(SOURCES).resolve("module-info.java"))) continue;
        for (String name : ApiSources.exportedPackages(module.resolve(SOURCES))) {
          if (ClassLoader.getSystemResource(name.replace('.', '/')) != null) {
            imports.append("import ").append(name).append(".*;");
          }
        }
      }
    }
    return imports.toString();
  }
}

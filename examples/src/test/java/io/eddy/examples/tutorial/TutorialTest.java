package io.eddy.examples.tutorial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.eddy.sim.Simulation;
import io.eddy.testkit.ChildJvm;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Holds the tutorial's code, and the output that it quotes, to this package. */
class TutorialTest {
  private static final String PACKAGE = TutorialTest.class.getPackageName();
  private static final List<String> PROGRAMS =
      List.of("EchoServer", "Lines", "StoreHandler", "StoreServer", "StoreClient");
  private static final List<String> TESTS = List.of("StoreHandlerTest", "FrozenServerTest");
  private static final List<String> FLAGS =
      List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1");

  private final String page;
  private Process server;

  TutorialTest() throws IOException {
    page = Files.readString(Path.of("../docs/tutorial.md"));
  }

  /** A file as the page shows it. */
  private static String source(String name) throws IOException {
    String root = TESTS.contains(name) ? "src/test/java" : "src/main/java";
    return Files.readString(Path.of(root, PACKAGE.replace('.', '/'), name + ".java"))
        .replace(PACKAGE, "demo");
  }

  /** Returns the port. */
  private String start(Class<?> main) throws IOException {
    server = new ProcessBuilder(ChildJvm.command(main, FLAGS, "0")).start();
    return server.inputReader().readLine().replace("Listening on /127.0.0.1:", "");
  }

  @AfterEach
  void stopServer() throws InterruptedException {
    if (server != null) server.destroyForcibly().waitFor();
  }

  @Test
  void thePageShowsTheseFilesAndNoOtherCode() throws IOException {
    List<String> sources = new ArrayList<>();
    for (String name : PROGRAMS) sources.add(source(name));
    for (String name : TESTS) sources.add(source(name));
    assertThat(
            Pattern.compile("(?ms)^```java\\R(.*?)^```")
                .matcher(page)
                .results()
                .map(block -> block.group(1)))
        .containsExactlyElementsOf(sources);
  }

  @Test
  void theEchoServerEchoes() throws IOException {
    int port = Integer.parseInt(start(EchoServer.class));
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write("hello\n".getBytes(UTF_8));
      assertThat(socket.getInputStream().readNBytes(6)).asString(UTF_8).isEqualTo("hello\n");
    }
    assertThat(page).contains('`' + server.inputReader().readLine() + '`');
  }

  @Test
  void theClientPrintsWhatThePageSays() throws Exception {
    String port = start(StoreServer.class);
    var commands =
        Pattern.compile("demo.StoreClient 7000 '(.*)' +# prints (.*)")
            .matcher(page)
            .results()
            .toList();
    assertThat(commands).hasSize(3);
    for (var command : commands)
      assertThat(ChildJvm.run(StoreClient.class, FLAGS, port, command.group(1)).output().strip())
          .isEqualTo(command.group(2));
  }

  @Test
  void withoutItsTimeoutTheClientFailsAsThePageSays(@TempDir Path folder) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    for (String name :
        List.of("Lines", "StoreHandler", "StoreServer", "StoreClient", "FrozenServerTest")) {
      String broken = source(name).replaceAll(".*new ReadTimeoutHandler.*", "");
      arguments.add(Files.writeString(folder.resolve(name + ".java"), broken).toString());
    }
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new))).isZero();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        var sim = new Simulation(1)) {
      Class<?> type = loader.loadClass("demo.FrozenServerTest");
      Method test = type.getDeclaredMethod("theClientGivesUp", Simulation.class);
      Throwable failure =
          catchThrowable(
              () -> ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(type), sim));
      String beforeItsTime = failure.toString().replaceFirst("(?s) At .*", "");
      assertThat(page).contains("Seed 1 failed: " + beforeItsTime + " At ");
    }
  }
}

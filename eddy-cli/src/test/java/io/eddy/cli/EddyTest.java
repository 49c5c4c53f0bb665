package io.eddy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Transport;
import io.eddy.handler.ssl.OpenSsl;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import io.eddy.testkit.TestStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EddyTest {
  private static final List<String> NATIVE = List.of("--enable-native-access=ALL-UNNAMED");

  private final StringWriter output = new StringWriter();

  private int run(String... arguments) {
    var writer = new PrintWriter(output, true);
    return Eddy.commandLine().setOut(writer).setErr(writer).execute(arguments);
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void echoReturnsWhatSocatSendsAndStopsOnASignal(Transport transport, @TempDir Path folder)
      throws Exception {
    Net.require(
        transport.isAvailable() && Files.exists(Path.of("/usr/bin/socat")),
        "socat and " + transport);
    Path sent = Files.write(folder.resolve("sent"), TestStream.bytes(0, 20 << 20));
    Path echoed = folder.resolve("echoed");
    Process server =
        new ProcessBuilder(
                ChildJvm.command(
                    Eddy.class, NATIVE, "echo", "--port", "0", "--transport", transport.toString()))
            .redirectErrorStream(true)
            .start();
    try (BufferedReader lines = server.inputReader()) {
      Matcher banner =
          Pattern.compile("Listening on (127.0.0.1:\\d+) with " + transport + " and 4 workers.*")
              .matcher(lines.readLine());
      assertThat(banner.matches()).isTrue();
      Process socat =
          new ProcessBuilder("socat", "-t", "30", "-", "TCP:" + banner.group(1))
              .redirectInput(sent.toFile())
              .redirectOutput(echoed.toFile())
              .start();
      assertThat(socat.waitFor()).isZero();
      assertThat(Files.mismatch(sent, echoed)).isEqualTo(-1);
      server.toHandle().destroy();
      assertThat(lines.lines()).containsExactly("Stopped.");
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void aTakenPortIsOneLineThatNamesIt() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(run("echo", "--port", "" + taken.getLocalPort())).isEqualTo(1);
      assertThat(output.toString().lines())
          .singleElement()
          .asString()
          .contains("in use", ":" + taken.getLocalPort());
    }
  }

  @ParameterizedTest
  @CsvSource({"--port,70000", "--workers,0", "--transport,kqueue"})
  void aBadOptionIsNamed(String option, String value) {
    assertThat(run("echo", option, value)).isEqualTo(2);
    assertThat(output.toString().lines().findFirst().orElseThrow()).contains(option);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo", "serve", "doctor", "top", "port"})
  void everyCommandHasHelp(String command) {
    assertThat(run(command, "--help")).isZero();
    assertThat(output.toString()).startsWith("Usage: eddy " + command);
  }

  @Test
  void doctorSaysWhyADriverDoesNotWork() throws Exception {
    Net.require(Transport.EPOLL.isAvailable(), "epoll");
    assertThat(ChildJvm.run(Eddy.class, List.of(), "doctor").output())
        .containsPattern("epoll +does not work: .*--enable-native-access")
        .containsPattern("nio +works")
        .contains("uses nio", "TLS uses the JDK's provider. OpenSSL needs the JVM flag");
  }

  @Test
  void doctorNamesTheVersionOfOpenSsl() {
    Net.require(OpenSsl.isAvailable(), "libssl");
    assertThat(run("doctor")).isZero();
    assertThat(output.toString()).containsPattern("TLS uses OpenSSL [34]\\.");
  }
}

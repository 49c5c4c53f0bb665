package io.eddy.autobahn;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.python.util.jython;

/** Autobahn, in a JVM of its own: Jython leaves threads and sockets behind. */
final class Suite implements AutoCloseable {
  /** One case's verdicts on the messages and on the close. */
  record Result(String id, String behavior, String close, String detail) {}

  /** Jython takes minutes over these. */
  private static final String LARGE =
      "9.1.4 9.1.5 9.1.6 9.2.4 9.2.5 9.2.6 9.3.* 9.4.* 9.5.* 9.6.* 9.7.5 9.7.6 9.8.5 9.8.6";

  private static final String CASES = System.getProperty("eddy.autobahn.cases", "*");
  private static final String EXCLUDED = CASES.equals("*") ? LARGE : "";

  private static final String MARK = "@\t";
  private static final String ENDED = "ended";

  private final Process process;
  private final Thread reader;
  private final BlockingQueue<String> reports = new LinkedBlockingQueue<>();
  private final List<String> chatter = new CopyOnWriteArrayList<>();

  /** It connects to this port, or listens if that is 0. */
  Suite(int port) throws Exception {
    List<String> flags =
        List.of(
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Dpython.cachedir.skip=true",
            "-Dpython.import.site=false",
            "-Dpython.console.encoding=UTF-8",
            "-Dpython.console=org.python.core.PlainConsole");
    String script = Path.of(Suite.class.getResource("suite.py").toURI()).toString();
    process =
        new ProcessBuilder(
                ChildJvm.command(jython.class, flags, script, "" + port, CASES, EXCLUDED))
            .redirectErrorStream(true)
            .start();
    reader = Thread.ofPlatform().daemon().start(this::read);
  }

  private void read() {
    try (var output = process.inputReader()) {
      for (String line; (line = output.readLine()) != null; ) {
        if (line.startsWith(MARK)) reports.add(line.substring(MARK.length()));
        else chatter.add(line);
      }
    } catch (IOException failure) {
      chatter.add(failure.toString());
    }
    reports.add(ENDED);
  }

  /** The words of the next line that the script reports. */
  String[] next() throws InterruptedException {
    String line = reports.poll(3, MINUTES);
    assertThat(line)
        .as(() -> "a report from the suite, which said:\n" + String.join("\n", chatter))
        .isNotIn(null, ENDED);
    return line.split("\t", -1);
  }

  Result nextResult() throws InterruptedException {
    String[] words = next();
    return new Result(words[0], words[1], words[2], words[3]);
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
    reader.join();
  }
}

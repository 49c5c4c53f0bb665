package io.eddy.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Other people's programs, as peers. A test that needs a missing one is skipped, except in CI. */
public final class Programs {
  private Programs() {}

  public static String find(String name) {
    Optional<Path> found =
        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
            .map(place -> Path.of(place, name))
            .filter(Files::isExecutable)
            .findFirst();
    Net.require(found.isPresent(), name + " is installed");
    return found.orElseThrow().toString();
  }

  /** A headless browser that reaches only 127.0.0.1, and takes any certificate. Add the page. */
  public static List<String> chromium(Path profile) {
    var command =
        new ArrayList<>(
            List.of(
                find("chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--ignore-certificate-errors",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + profile));
    if (System.getProperty("user.name").equals("root")) command.add("--no-sandbox");
    return command;
  }

  /** Runs one to its end, which must be a success, and returns what it printed. */
  public static String run(String name, String... arguments) throws Exception {
    ChildJvm ended =
        ChildJvm.run(Stream.concat(Stream.of(find(name)), Stream.of(arguments)).toList());
    assertThat(ended.exitCode()).as(ended.output()).isZero();
    return ended.output();
  }

  /**
   * Skips the test for a user who may not make one, even in CI: some systems keep them for root.
   */
  public static void assumeNetworkNamespaces() throws Exception {
    if (System.getProperty("user.name").equals("root")) return;
    var probe = List.of(find("unshare"), "-rn", find("ip"), "link", "set", "lo", "up");
    assumeTrue(ChildJvm.run(probe).exitCode() == 0, "this user may make a network namespace");
  }
}

package io.eddy.zookeeper;

import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.ChildJvm;
import io.eddy.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;

/** Three ZooKeeper servers on loopback, each in a JVM of its own so that it can be killed. */
final class Ensemble implements AutoCloseable {
  /** The plain port also accepts TLS. */
  record Server(int plainPort, int securePort, Path log, Process process) {}

  /** Runs a server for as long as the test's JVM lives. */
  static final class Main {
    public static void main(String[] arguments) {
      ProcessHandle.current()
          .parent()
          .orElseThrow()
          .onExit()
          .thenRun(() -> Runtime.getRuntime().halt(1));
      QuorumPeerMain.main(arguments);
    }
  }

  private static final int SIZE = 3;

  final List<Server> servers = new ArrayList<>();

  /** A key and its certificate, which servers and clients both present and trust. */
  final Path key;

  final Path certificate;

  private final Path folder;

  // Below the range from which kernels pick the ports of outgoing connections.
  private int nextPort = 10_000 + (int) (ProcessHandle.current().pid() % 1000) * 20;

  Ensemble(Path folder) throws Exception {
    this.folder = folder;
    var identity = new SelfSignedCertificate("localhost", "EC", 256);
    // ZooKeeper tells a file's format by its name.
    certificate = Files.copy(identity.certificate().toPath(), folder.resolve("certificate.pem"));
    key =
        Files.writeString(
            folder.resolve("key.pem"),
            Files.readString(identity.privateKey().toPath()) + Files.readString(certificate));
    var members = new StringBuilder();
    for (int id = 1; id <= SIZE; id++)
      members.append("server.%d=127.0.0.1:%d:%d\n".formatted(id, freePort(), freePort()));
    for (int id = 1; id <= SIZE; id++) servers.add(start(id, members.toString()));
  }

  private int freePort() throws IOException {
    while (true) {
      try (var probe = new ServerSocket(nextPort++, 1, NetUtil.LOCALHOST4)) {
        return probe.getLocalPort();
      } catch (BindException _) {
        // It is taken.
      }
    }
  }

  private Server start(int id, String members) throws IOException {
    int plainPort = freePort();
    int securePort = freePort();
    Path data = Files.createDirectory(folder.resolve("server" + id));
    Files.writeString(data.resolve("myid"), String.valueOf(id));
    String settings =
        """
        dataDir=%s
        tickTime=2000
        initLimit=15
        syncLimit=10
        clientPortAddress=127.0.0.1
        clientPort=%d
        secureClientPortAddress=127.0.0.1
        secureClientPort=%d
        ssl.keyStore.location=%s
        ssl.trustStore.location=%s
        """
            .formatted(data, plainPort, securePort, key, certificate);
    Path config = Files.writeString(data.resolve("zoo.cfg"), settings + members);
    List<String> flags =
        List.of(
            "-Xmx128m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            // ZooKeeper takes epoll where it can, so one server is left with the selector.
            id == SIZE ? "--illegal-native-access=deny" : "--enable-native-access=ALL-UNNAMED",
            "-Dzookeeper.serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory",
            "-Dzookeeper.client.portUnification=true",
            "-Dzookeeper.admin.enableServer=false",
            "-Dzookeeper.forceSync=no",
            "-Dzookeeper.preAllocSize=1024",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=info");
    Path log = data.resolve("log.txt");
    var process = new ProcessBuilder(ChildJvm.command(Main.class, flags, config.toString()));
    return new Server(
        plainPort,
        securePort,
        log,
        process.redirectErrorStream(true).redirectOutput(log.toFile()).start());
  }

  String logs() {
    var all = new StringBuilder();
    try {
      for (Server server : servers) all.append(Files.readString(server.log()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return all.toString();
  }

  @Override
  public void close() {
    for (Server server : servers) server.process().destroyForcibly().onExit().join();
  }
}

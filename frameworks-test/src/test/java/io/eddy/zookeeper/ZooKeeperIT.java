package io.eddy.zookeeper;

import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import io.eddy.zookeeper.Ensemble.Server;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipFile;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Runs ZooKeeper's released jar, with nothing changed but the package that it takes Netty from. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ZooKeeperIT {
  private static final byte[] SMALL = {1, 2, 3};
  private static final byte[] LARGE = TestStream.bytes(0, 500 << 10);

  private static Ensemble ensemble;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    ensemble = new Ensemble(folder);
  }

  @AfterAll
  static void stop() {
    if (ensemble == null) return;
    ensemble.close();
    assertThat(ensemble.logs())
        .contains("zkNetty-EpollEventLoopGroup", "zkNetty-NioEventLoopGroup")
        .doesNotContain(
            "LEAK", "IllegalReferenceCount", "NoSuchMethodError", "NoClassDefFoundError");
  }

  private static Session plain(int server) throws Exception {
    return new Session(ensemble, false, ensemble.servers.get(server).plainPort());
  }

  /** What the session reads once its server has caught up. */
  private static byte[] read(Session session, String path) throws Exception {
    session.client.sync(path);
    return session.client.getData(path, false, null);
  }

  @Test
  void noNettyIsOnTheClassPath() throws Exception {
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.endsWith(".jar")) continue;
      try (var jar = new ZipFile(entry)) {
        assertThat(jar.stream())
            .as(entry)
            .noneMatch(file -> file.getName().startsWith("io/netty/"));
      }
    }
    assertThatThrownBy(() -> Class.forName("io.netty.channel.Channel"))
        .isInstanceOf(ClassNotFoundException.class);
    assertThat(Class.forName("org.apache.zookeeper.ClientCnxnSocketNetty").getDeclaredFields())
        .anyMatch(field -> field.getType() == Channel.class);
  }

  @Test
  void pipelinedWritesKeepTheirOrderAndReachEveryServer() throws Exception {
    try (Session writer = plain(0);
        Session second = plain(1);
        Session third = plain(2)) {
      writer.client.create("/count", SMALL, OPEN_ACL_UNSAFE, PERSISTENT);
      var results = new CopyOnWriteArrayList<Integer>();
      for (int version = 0; version < 200; version++)
        writer.client.setData(
            "/count",
            new byte[] {(byte) version},
            version,
            (code, _, _, _) -> results.add(code),
            null);
      Await.until("every write is answered", () -> results.size() == 200);
      assertThat(results).containsOnly(KeeperException.Code.OK.intValue());
      for (Session reader : List.of(writer, second, third))
        assertThat(read(reader, "/count")).containsExactly(199);
    }
  }

  @Test
  void watchesFireAcrossServers() throws Exception {
    try (Session watcher = plain(2);
        Session writer = plain(1)) {
      assertThat(watcher.client.exists("/watched", true)).isNull();
      writer.client.create("/watched", SMALL, OPEN_ACL_UNSAFE, PERSISTENT);
      assertThat(watcher.nextEvent().getType()).isEqualTo(EventType.NodeCreated);
      watcher.client.getData("/watched", true, null);
      writer.client.setData("/watched", SMALL, 0);
      assertThat(watcher.nextEvent().getType()).isEqualTo(EventType.NodeDataChanged);
    }
  }

  @Test
  void aLargeValueArrivesWhole() throws Exception {
    try (Session writer = plain(2);
        Session reader = plain(0)) {
      writer.client.create("/large", LARGE, OPEN_ACL_UNSAFE, PERSISTENT);
      assertThat(read(reader, "/large")).isEqualTo(LARGE);
    }
  }

  @Test
  void tlsWorksOnTheSecurePortAndOnTheSharedOne() throws Exception {
    try (var writer = new Session(ensemble, true, ensemble.servers.get(0).securePort());
        var reader = new Session(ensemble, true, ensemble.servers.get(2).plainPort());
        Session anonymous = plain(0)) {
      // The node belongs to whoever the client's certificate names.
      writer.client.create("/secret", LARGE, CREATOR_ALL_ACL, PERSISTENT);
      assertThat(read(reader, "/secret")).isEqualTo(LARGE);
      assertThatThrownBy(() -> read(anonymous, "/secret"))
          .isInstanceOf(KeeperException.NoAuthException.class);
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aClientKeepsItsSessionWhenItsServerIsKilled() throws Exception {
    int[] ports = ensemble.servers.stream().mapToInt(Server::plainPort).toArray();
    try (var session = new Session(ensemble, false, ports)) {
      long id = session.client.getSessionId();
      session.client.create("/mine", SMALL, OPEN_ACL_UNSAFE, EPHEMERAL);
      session.client.exists("/mine", true);
      Server victim = ensemble.servers.stream().filter(session::isOn).findAny().orElseThrow();
      victim.process().destroyForcibly().waitFor();
      assertThat(session.nextEvent().getState()).isEqualTo(KeeperState.Disconnected);

      do session.awaitConnected();
      while (!tryToWrite(session, "/mine"));
      assertThat(session.isOn(victim)).isFalse();
      EventType watched;
      do watched = session.nextEvent().getType();
      while (watched == EventType.None);
      assertThat(watched).isEqualTo(EventType.NodeDataChanged);
      assertThat(session.client.exists("/mine", false).getEphemeralOwner()).isEqualTo(id);
    }
  }

  /** If the leader died, a follower may accept the client just before it drops all for the vote. */
  private static boolean tryToWrite(Session session, String path) throws Exception {
    try {
      session.client.setData(path, SMALL, -1);
      return true;
    } catch (KeeperException.ConnectionLossException _) {
      return false;
    }
  }
}

package io.eddy.zookeeper;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;

/** A connected ZooKeeper client, and the events that its default watcher gets. */
final class Session implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 40_000;

  private final BlockingQueue<WatchedEvent> events = new LinkedBlockingQueue<>();
  private final Ensemble ensemble;
  final ZooKeeper client;

  Session(Ensemble ensemble, boolean tls, int... ports) throws Exception {
    this.ensemble = ensemble;
    var config = new ZKClientConfig();
    config.setProperty("zookeeper.clientCnxnSocket", "org.apache.zookeeper.ClientCnxnSocketNetty");
    config.setProperty("zookeeper.sasl.client", "false");
    config.setProperty("zookeeper.client.secure", String.valueOf(tls));
    config.setProperty("zookeeper.ssl.keyStore.location", ensemble.key.toString());
    config.setProperty("zookeeper.ssl.trustStore.location", ensemble.certificate.toString());
    String hosts =
        IntStream.of(ports).mapToObj(port -> "127.0.0.1:" + port).collect(Collectors.joining(","));
    client = new ZooKeeper(hosts, TIMEOUT_MILLIS, events::add, config);
    awaitConnected();
  }

  WatchedEvent nextEvent() throws InterruptedException {
    WatchedEvent event = events.poll(TIMEOUT_MILLIS, MILLISECONDS);
    assertThat(event).as(ensemble::logs).isNotNull();
    return event;
  }

  void awaitConnected() throws InterruptedException {
    KeeperState state;
    do state = nextEvent().getState();
    while (state == KeeperState.Disconnected);
    assertThat(state).isEqualTo(KeeperState.SyncConnected);
  }

  /** The client's own description is the only public word on which server it has. */
  boolean isOn(Ensemble.Server server) {
    return client.toString().matches(".*remoteserver:\\S*:" + server.plainPort() + " .*");
  }

  @Override
  public void close() throws InterruptedException {
    client.close(TIMEOUT_MILLIS);
  }
}

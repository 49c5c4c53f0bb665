package io.eddy.examples.tutorial;

import static org.junit.jupiter.api.Assertions.*;

import io.eddy.channel.EventLoopGroup;
import io.eddy.handler.timeout.ReadTimeoutException;
import io.eddy.sim.*;
import io.eddy.sim.junit.Simulate;
import io.eddy.util.concurrent.Future;
import java.time.Duration;

class FrozenServerTest {
  @Simulate
  void theClientGivesUp(Simulation sim) throws Exception {
    Host server = sim.host("server");
    EventLoopGroup client = sim.host("client").group();
    StoreServer.start(server.group(), "server", 7000).sync();
    assertEquals("OK", StoreClient.ask(client, "server", 7000, "SET sky blue").get());

    Fault freeze = sim.faults().pause(server);
    Future<String> reply = StoreClient.ask(client, "server", 7000, "GET sky");
    sim.runUntil("the client gives up", Duration.ofSeconds(10), reply::isDone);
    assertInstanceOf(ReadTimeoutException.class, reply.cause());

    freeze.end();
    assertEquals("VALUE blue", StoreClient.ask(client, "server", 7000, "GET sky").get());
  }
}

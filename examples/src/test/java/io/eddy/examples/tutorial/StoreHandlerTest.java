package io.eddy.examples.tutorial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.*;

import io.eddy.buffer.*;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.util.HashMap;
import org.junit.jupiter.api.Test;

class StoreHandlerTest {
  @Test
  void requestsMayBeSplitAndJoined() {
    var channel = new EmbeddedChannel();
    Lines.addTo(channel.pipeline());
    channel.pipeline().addLast(new StoreHandler(new HashMap<>()));

    channel.writeInbound(Unpooled.copiedBuffer("SET sky bl", UTF_8));
    assertNull(channel.readOutbound());

    channel.writeInbound(Unpooled.copiedBuffer("ue\nGET sky\nGET sea\n", UTF_8));
    assertEquals("OK\n", nextReply(channel));
    assertEquals("VALUE blue\n", nextReply(channel));
    assertEquals("NONE\n", nextReply(channel));
    assertFalse(channel.finish());
  }

  private static String nextReply(EmbeddedChannel channel) {
    ByteBuf reply = channel.readOutbound();
    try {
      return reply.toString(UTF_8);
    } finally {
      reply.release();
    }
  }
}

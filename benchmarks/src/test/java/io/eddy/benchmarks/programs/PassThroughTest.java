package io.eddy.benchmarks.programs;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.embedded.EmbeddedChannel;
import java.util.HashSet;
import org.junit.jupiter.api.Test;

class PassThroughTest {
  @Test
  void copiesAreOfDistinctClassesAndPassMessagesBothWays() throws Exception {
    var channel = new EmbeddedChannel();
    var classes = new HashSet<Class<?>>();
    for (var copy : PassThrough.distinctClasses(3)) {
      classes.add(copy.getDeclaringClass());
      channel.pipeline().addLast(copy.newInstance());
    }
    assertThat(classes).hasSize(3);
    channel.writeInbound("in");
    channel.writeOutbound("out");
    assertThat(channel.inboundMessages()).containsExactly("in");
    assertThat(channel.outboundMessages()).containsExactly("out");
    channel.finishAndReleaseAll();
  }
}

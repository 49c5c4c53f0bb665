package io.eddy.handler.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelProgressiveFuture;
import io.eddy.channel.ChannelProgressiveFutureListener;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChunkedProgressTest {
  @Test
  void eachChunkIsReportedBeforeTheWriteEnds() {
    var channel = new EmbeddedChannel(new ChunkedWriteHandler());
    List<String> heard = new ArrayList<>();
    var promise =
        channel
            .newProgressivePromise()
            .addListener(
                new ChannelProgressiveFutureListener() {
                  @Override
                  public void operationProgressed(
                      ChannelProgressiveFuture future, long progress, long total) {
                    heard.add(progress + " of " + total);
                  }

                  @Override
                  public void operationComplete(ChannelProgressiveFuture future) {
                    heard.add("done");
                  }
                });
    channel.writeAndFlush(new ChunkedStream(new ByteArrayInputStream(new byte[25]), 10), promise);
    channel.finishAndReleaseAll();
    assertThat(heard).containsExactly("10 of -1", "20 of -1", "25 of -1", "done");
  }
}

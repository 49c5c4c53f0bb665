package io.eddy.examples.tutorial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.channel.*;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.handler.codec.string.*;

class Lines {
  static void addTo(ChannelPipeline pipeline) {
    pipeline.addLast(new LineBasedFrameDecoder(1024)); // In: bytes become whole lines.
    pipeline.addLast(new StringDecoder(UTF_8)); // In: a line becomes a String.
    pipeline.addLast(new LineEncoder(LineSeparator.UNIX, UTF_8)); // Out: a String becomes a line.
  }
}

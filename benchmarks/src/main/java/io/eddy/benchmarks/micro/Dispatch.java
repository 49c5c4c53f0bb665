package io.eddy.benchmarks.micro;

import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.programs.PassThrough;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.embedded.EmbeddedChannel;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One message through a pipeline of handlers that are each of their own class. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Dispatch extends Microbenchmark {
  @Param({"1", "4", "16"})
  public int handlers;

  private final Object message = new Object();
  private final Sink head = new Sink();
  private final Sink tail = new Sink();
  private ChannelHandlerContext first;
  private ChannelHandlerContext last;

  @Setup
  public void build() throws Exception {
    ChannelPipeline pipeline = new EmbeddedChannel().pipeline();
    for (var handler : PassThrough.distinctClasses(handlers))
      pipeline.addLast(handler.newInstance());
    pipeline.addFirst(head).addLast(tail);
    last = requireNonNull(pipeline.context(tail));
    first = requireNonNull(pipeline.context(head));
  }

  @Benchmark
  public int inbound() {
    first.fireChannelRead(message);
    return tail.expectAtLeast(1);
  }

  /** This includes making and completing the write's promise. */
  @Benchmark
  public int outbound() {
    last.write(message);
    return head.expectAtLeast(1);
  }
}

package io.eddy.handler.traffic;

import io.eddy.channel.ChannelHandlerContext;

/** Limits the one channel that it is added to. Any thread may change its settings. */
public class ChannelTrafficShapingHandler extends AbstractTrafficShapingHandler {
  public ChannelTrafficShapingHandler(long checkInterval) {
    this(0, 0, checkInterval, DEFAULT_MAX_TIME);
  }

  public ChannelTrafficShapingHandler(long writeLimit, long readLimit) {
    this(writeLimit, readLimit, DEFAULT_CHECK_INTERVAL, DEFAULT_MAX_TIME);
  }

  public ChannelTrafficShapingHandler(long writeLimit, long readLimit, long checkInterval) {
    this(writeLimit, readLimit, checkInterval, DEFAULT_MAX_TIME);
  }

  public ChannelTrafficShapingHandler(
      long writeLimit, long readLimit, long checkInterval, long maxTime) {
    super(writeLimit, readLimit, checkInterval, maxTime);
  }

  /** The bytes that are delayed. */
  public long queueSize() {
    return queuedBytes.get();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    startCounter(ctx.executor(), "channel " + ctx.channel().id().asShortText());
    super.handlerAdded(ctx);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    super.handlerRemoved(ctx);
    TrafficCounter counter = trafficCounter;
    if (counter != null) counter.stop();
  }
}

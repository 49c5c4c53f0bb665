package io.eddy.handler.timeout;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.ChannelHandlerContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Raises {@link ReadTimeoutException} and closes the channel once it has read nothing for a given
 * time. Time in which Eddy keeps it from reading, for a write queue that is making progress, does
 * not count. It runs on its context's executor, and passes messages on untouched.
 */
public class ReadTimeoutHandler extends IdleStateHandler {
  private boolean timedOut;

  public ReadTimeoutHandler(int timeoutSeconds) {
    this(timeoutSeconds, SECONDS);
  }

  public ReadTimeoutHandler(Duration timeout) {
    this(NANOSECONDS.convert(timeout), NANOSECONDS);
  }

  public ReadTimeoutHandler(long timeout, TimeUnit unit) {
    super(timeout, 0, 0, unit);
  }

  @Override
  protected final void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event)
      throws Exception {
    readTimedOut(ctx);
  }

  /** Called when the time has passed. By default it fires the exception and closes, once. */
  protected void readTimedOut(ChannelHandlerContext ctx) throws Exception {
    if (timedOut) return;
    timedOut = true;
    ctx.fireExceptionCaught(ReadTimeoutException.INSTANCE).close();
  }
}

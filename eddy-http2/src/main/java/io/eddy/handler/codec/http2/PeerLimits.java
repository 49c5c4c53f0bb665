package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.ENHANCE_YOUR_CALM;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.internal.Checks;

/** Bounds what a peer can make a connection do for nothing. Past a limit it gets a GOAWAY. */
final class PeerLimits {
  static final int DEFAULT_EMPTY_FRAMES = 100;

  /** At most so many events in each window of time. */
  record Rate(int most, int seconds) {
    static final Rate NONE = new Rate(0, 0);
    static final Rate DEFAULT = new Rate(1000, 10);

    Rate {
      Checks.notNegative(most, "maxRstFramesPerWindow");
      Checks.notNegative(seconds, "secondsPerWindow");
    }
  }

  private static final class Counter {
    Rate rate = Rate.NONE;
    long windowStart;
    int count;

    void add(ChannelHandlerContext ctx, String what) throws Http2Exception {
      if (rate.most == 0 || rate.seconds == 0) return;
      long now = ctx.executor().ticker().nanoTime();
      if (count == 0 || now - windowStart >= SECONDS.toNanos(rate.seconds)) {
        windowStart = now;
        count = 0;
      }
      if (++count > rate.most)
        throw connectionError(
            ENHANCE_YOUR_CALM,
            "The peer %s more than %d streams in %d s",
            what,
            rate.most,
            rate.seconds);
    }
  }

  /** Whatever a server has announced, unless that is a higher number. */
  private static final int STREAM_CEILING = 20_000;

  private final Counter resets = new Counter();
  private final Counter provokedResets = new Counter();
  private int mostEmptyFrames = DEFAULT_EMPTY_FRAMES;
  private int mostReplies = Http2CodecUtil.DEFAULT_MAX_QUEUED_CONTROL_FRAMES;
  private int emptyFrames;
  private int unsentReplies;

  /** Zero turns a limit off. */
  void set(Rate received, Rate provoked, int emptyInARow, int queuedReplies) {
    resets.rate = received;
    provokedResets.rate = provoked;
    mostEmptyFrames = emptyInARow;
    mostReplies = queuedReplies;
  }

  /** By default only a reset that comes before any response counts, since others cost the peer. */
  void resetReceived(ChannelHandlerContext ctx, Http2Stream stream) throws Http2Exception {
    if (resets.rate != Rate.DEFAULT || !stream.isHeadersSent()) resets.add(ctx, "reset");
  }

  void resetProvoked(ChannelHandlerContext ctx) throws Http2Exception {
    provokedResets.add(ctx, "caused errors on");
  }

  void dataReceived(boolean saysNothing) throws Http2Exception {
    emptyFrames = saysNothing ? emptyFrames + 1 : 0;
    if (mostEmptyFrames > 0 && emptyFrames > mostEmptyFrames)
      throw connectionError(
          ENHANCE_YOUR_CALM,
          "The peer sent more than %d empty DATA frames in a row",
          mostEmptyFrames);
  }

  /** The promise for a frame that the protocol makes this end send. */
  ChannelPromise newReply(ChannelHandlerContext ctx) throws Http2Exception {
    if (mostReplies > 0 && unsentReplies >= mostReplies) ctx.flush();
    if (mostReplies > 0 && unsentReplies >= mostReplies)
      throw connectionError(
          ENHANCE_YOUR_CALM,
          "The peer has left %d replies to its PING, SETTINGS or bad frames unread",
          mostReplies);
    unsentReplies++;
    return Writes.unobserved(ctx).addListener(_ -> unsentReplies--);
  }

  /** A client may open streams before it has seen the settings, but not without end. */
  static int streamsBeforeAcknowledgement(Http2Settings announced) {
    Long stated = announced.maxConcurrentStreams();
    return stated == null
        ? STREAM_CEILING
        : Math.clamp(stated, Http2Settings.DEFAULT_CONCURRENT_STREAMS, Integer.MAX_VALUE);
  }
}

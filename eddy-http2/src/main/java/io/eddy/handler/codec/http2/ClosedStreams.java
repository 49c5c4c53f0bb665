package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.STREAM_CLOSED;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

/**
 * Judges a frame for a stream that the connection does not have. Frames may cross a reset of ours
 * on the wire, so they are dropped, unless the peer is known to have ended that stream itself.
 */
final class ClosedStreams {
  private final Http2Connection connection;

  /** The streams that the peer ended most lately: by END_STREAM, or negated if by a reset. */
  private final int[] ended = new int[16];

  private int nextSlot;

  /** The peer's highest stream, even if it was refused, and the one that it used before. */
  private int highest;

  private int beforeHighest;

  ClosedStreams(Http2Connection connection) {
    this.connection = connection;
  }

  void used(int id) {
    if (id <= highest || !connection.remote().isValidStreamId(id)) return;
    beforeHighest = Math.max(highest, connection.remote().lastStreamCreated());
    highest = id;
  }

  void endedByPeer(int id, boolean byReset) {
    ended[nextSlot] = byReset ? -id : id;
    nextSlot = (nextSlot + 1) % ended.length;
  }

  boolean isIdle(int id) {
    return !connection.streamMayHaveExisted(id)
        && !(id <= highest && connection.remote().isValidStreamId(id));
  }

  void checkNotIdle(int id, String frame) throws Http2Exception {
    if (isIdle(id))
      throw connectionError(
          PROTOCOL_ERROR, "%s is for stream %d, which was never opened", frame, id);
  }

  /** Returns if the frame is to be dropped. */
  void checkMessageFrame(int id, String frame, boolean isHeaders) throws Http2Exception {
    checkNotIdle(id, frame);
    if (id > beforeHighest && id < highest && connection.remote().isValidStreamId(id))
      throw connectionError(PROTOCOL_ERROR, "%s is for stream %d, which was skipped", frame, id);
    for (int known : ended) {
      if (Math.abs(known) != id) continue;
      // Only a header block that reuses a finished stream's id is beyond doubt.
      int blamed = isHeaders && known > 0 ? 0 : id;
      throw streamError(
          blamed, STREAM_CLOSED, "%s is for stream %d, which its sender has closed", frame, id);
    }
  }
}

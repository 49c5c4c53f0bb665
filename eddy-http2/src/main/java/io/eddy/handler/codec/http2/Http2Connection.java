package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import org.jspecify.annotations.Nullable;

/** The streams of one connection, and what each end may still open. It writes no frame. */
public interface Http2Connection {
  /** Hears of each change after it is made. What it throws is logged. */
  interface Listener {
    /** A stream has been opened or reserved. This comes before its other changes. */
    void onStreamAdded(Http2Stream stream);

    /**
     * The stream is now open or half-closed, and counts against the limit of concurrent streams.
     */
    void onStreamActive(Http2Stream stream);

    /** One end has finished sending on a stream that was open in both directions. */
    void onStreamHalfClosed(Http2Stream stream);

    /**
     * A stream, active or only reserved, has ended in both directions, or was reset, or lost its
     * connection.
     */
    void onStreamClosed(Http2Stream stream);

    /** The connection has forgotten the stream. This comes last, so free its properties here. */
    void onStreamRemoved(Http2Stream stream);

    /**
     * This end is sending GOAWAY. The debug data is lent for the call. The peer's streams after
     * {@code lastStreamId} close when this returns.
     */
    void onGoAwaySent(int lastStreamId, long errorCode, ByteBuf debugData);

    /**
     * The peer has sent GOAWAY. The debug data is lent for the call. This end's streams after
     * {@code lastStreamId} close when this returns.
     */
    void onGoAwayReceived(int lastStreamId, long errorCode, ByteBuf debugData);
  }

  /** One end, as the opener of streams. Its flow controller is for the data that it receives. */
  interface Endpoint<F extends Http2FlowController> {
    /** Takes an id for a later {@link #createStream}. It is negative once all are used. */
    int incrementAndGetNextStreamId();

    /** Whether the id is of the kind, odd or even, that this end opens. */
    boolean isValidStreamId(int streamId);

    /** Whether the id is of this end's kind, and no higher than the last that it opened. */
    boolean mayHaveCreatedStream(int streamId);

    /** Whether it was this end that opened or reserved the stream. */
    boolean created(Http2Stream stream);

    /** Whether this end has fewer active streams than {@link #maxActiveStreams()}. */
    boolean canOpenStream();

    /**
     * Opens a stream, without writing a frame. It throws a stream error if the stream is refused,
     * and a connection error for a bad id.
     */
    Http2Stream createStream(int streamId, boolean halfClosed) throws Http2Exception;

    /**
     * Reserves a stream for a push, without writing a frame. It throws a connection error if this
     * end may not push, or may not send on the parent.
     */
    Http2Stream reservePushStream(int streamId, Http2Stream parent) throws Http2Exception;

    boolean isServer();

    /**
     * Sets whether this end accepts pushes. True for a server throws {@link
     * IllegalArgumentException}.
     */
    void allowPushTo(boolean allow);

    boolean allowPushTo();

    int numActiveStreams();

    int maxActiveStreams();

    /** Sets how many streams this end may have active, as the other end's settings say. */
    void maxActiveStreams(int max);

    int lastStreamCreated();

    /** The last of this end's streams that a GOAWAY has named, or -1 if there has been none. */
    int lastStreamKnownByPeer();

    F flowController();

    /** Replaces the flow controller. Do so before making the encoder and decoder. */
    void flowController(F controller);

    Endpoint<? extends Http2FlowController> opposite();
  }

  /** Names a property of this connection's streams. */
  interface PropertyKey {}

  /** Closes every stream, refuses new ones, and completes the promise. */
  Future<Void> close(Promise<Void> promise);

  /** Makes a key under which this connection's streams can each keep a value. */
  PropertyKey newKey();

  /** Has the listener told of every later change, on the loop. */
  void addListener(Listener listener);

  /** Stops telling the listener of changes. */
  void removeListener(Listener listener);

  /** The stream with this id, or null if it is idle or closed. */
  @Nullable Http2Stream stream(int streamId);

  /** Whether the id has been used or skipped, so that it cannot be opened now. */
  boolean streamMayHaveExisted(int streamId);

  /** Stream 0, which stands for the connection in calls to flow controllers. */
  Http2Stream connectionStream();

  int numActiveStreams();

  /** Returns the stream at which the visitor stopped, if it did. It may open and close streams. */
  @Nullable Http2Stream forEachActiveStream(Http2StreamVisitor visitor) throws Http2Exception;

  boolean isServer();

  Endpoint<Http2LocalFlowController> local();

  Endpoint<Http2RemoteFlowController> remote();

  boolean goAwayReceived();

  /** Tells the listeners, and closes this end's later streams. */
  void goAwayReceived(int lastKnownStream, long errorCode, ByteBuf debugData) throws Http2Exception;

  boolean goAwaySent();

  /**
   * Notes a GOAWAY of this end's, tells the listeners, and closes the peer's later streams. Returns
   * false, having done nothing, if it names the same stream as the last one and no error.
   */
  boolean goAwaySent(int lastKnownStream, long errorCode, ByteBuf debugData) throws Http2Exception;
}

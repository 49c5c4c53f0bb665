package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import org.jspecify.annotations.Nullable;

/** The streams of one connection, and what each end may still open. It writes no frame. */
public interface Http2Connection {
  /** Hears of each change after it is made. What it throws is logged. */
  interface Listener {
    void onStreamAdded(Http2Stream stream);

    /** It is open or half-closed, and counts against the limit of concurrent streams. */
    void onStreamActive(Http2Stream stream);

    void onStreamHalfClosed(Http2Stream stream);

    void onStreamClosed(Http2Stream stream);

    void onStreamRemoved(Http2Stream stream);

    /** The debug data is lent. Streams after {@code lastStreamId} close when this returns. */
    void onGoAwaySent(int lastStreamId, long errorCode, ByteBuf debugData);

    void onGoAwayReceived(int lastStreamId, long errorCode, ByteBuf debugData);
  }

  /** One end, as the opener of streams. Its flow controller is for the data that it receives. */
  interface Endpoint<F extends Http2FlowController> {
    /** Takes an id for a later {@link #createStream}. It is negative once all are used. */
    int incrementAndGetNextStreamId();

    /** Whether the id is of the kind, odd or even, that this end opens. */
    boolean isValidStreamId(int streamId);

    boolean mayHaveCreatedStream(int streamId);

    boolean created(Http2Stream stream);

    boolean canOpenStream();

    /** Throws a stream error if the stream is refused, and a connection error for a bad id. */
    Http2Stream createStream(int streamId, boolean halfClosed) throws Http2Exception;

    Http2Stream reservePushStream(int streamId, Http2Stream parent) throws Http2Exception;

    boolean isServer();

    void allowPushTo(boolean allow);

    boolean allowPushTo();

    int numActiveStreams();

    int maxActiveStreams();

    void maxActiveStreams(int max);

    int lastStreamCreated();

    /** The last of this end's streams that a GOAWAY has named, or -1 if there has been none. */
    int lastStreamKnownByPeer();

    F flowController();

    void flowController(F controller);

    Endpoint<? extends Http2FlowController> opposite();
  }

  /** Names a property of this connection's streams. */
  interface PropertyKey {}

  /** Closes every stream, refuses new ones, and completes the promise. */
  Future<Void> close(Promise<Void> promise);

  PropertyKey newKey();

  void addListener(Listener listener);

  void removeListener(Listener listener);

  /** Returns null for a stream that is idle or closed. */
  @Nullable Http2Stream stream(int streamId);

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

  /** Returns false, having done nothing, if an earlier GOAWAY has said the same. */
  boolean goAwaySent(int lastKnownStream, long errorCode, ByteBuf debugData) throws Http2Exception;
}

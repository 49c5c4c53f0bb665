package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.NO_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.REFUSED_STREAM;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.http2.Http2Stream.State;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.Checks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Http2Connection} that Eddy's encoder and decoder work on. */
public class DefaultHttp2Connection implements Http2Connection {
  static final int DEFAULT_RESERVED_STREAMS = 100;

  private final StreamTable streams = new StreamTable();
  private final int mostReserved;
  private final End<Http2LocalFlowController> local;
  private final End<Http2RemoteFlowController> remote;
  private boolean closed;

  public DefaultHttp2Connection(boolean server) {
    this(server, DEFAULT_RESERVED_STREAMS);
  }

  /** The peer may have promised this many pushed streams that it has not yet started. */
  @SuppressWarnings("this-escape")
  public DefaultHttp2Connection(boolean server, int maxReservedStreams) {
    mostReserved = Checks.notNegative(maxReservedStreams, "maxReservedStreams");
    local = new End<>(server);
    remote = new End<>(!server);
  }

  private final class End<F extends Http2FlowController> implements Endpoint<F> {
    private final boolean server;
    private final StreamsById count;
    private @Nullable F flowController;
    private int lastCreated;
    private int lastTaken;
    private int lastKnownByPeer = -1;
    private boolean allowsPush;

    End(boolean server) {
      this.server = server;
      count = server ? streams.even : streams.odd;
      lastTaken = server ? 0 : Http2CodecUtil.HTTP_UPGRADE_STREAM_ID;
      allowsPush = !server;
    }

    @Override
    public int incrementAndGetNextStreamId() {
      if (lastTaken >= 0) lastTaken += 2;
      return lastTaken;
    }

    @Override
    public Http2Stream createStream(int id, boolean halfClosed) throws Http2Exception {
      use(id);
      State halfState = this == local ? State.HALF_CLOSED_LOCAL : State.HALF_CLOSED_REMOTE;
      int before = lastCreated;
      lastCreated = id;
      try {
        return streams.add(id, halfClosed ? halfState : State.OPEN);
      } catch (Http2Exception refused) {
        lastCreated = before;
        throw refused;
      }
    }

    @Override
    public Http2Stream reservePushStream(int id, Http2Stream parent) throws Http2Exception {
      if (!server || !opposite().allowPushTo())
        throw connectionError(PROTOCOL_ERROR, "Push is not enabled in this direction");
      if (!(this == local ? parent.state().localSideOpen() : parent.state().remoteSideOpen()))
        throw connectionError(PROTOCOL_ERROR, "Stream %d is not open for a push", parent.id());
      use(id);
      if (this == remote && count.reserved >= mostReserved)
        throw streamError(id, REFUSED_STREAM, "More than %d pushes are promised", mostReserved);
      lastCreated = id;
      return streams.add(id, this == local ? State.RESERVED_LOCAL : State.RESERVED_REMOTE);
    }

    private void use(int id) throws Http2Exception {
      if (id < 0) throw new Http2NoMoreStreamIdsException();
      if (!isValidStreamId(id))
        throw connectionError(
            PROTOCOL_ERROR, "A %s cannot open stream %d", server ? "server" : "client", id);
      if (lastKnownByPeer >= 0 && id > lastKnownByPeer)
        throw streamError(id, REFUSED_STREAM, "Stream %d follows a GOAWAY", id);
      if (id <= lastCreated)
        throw Http2Exception.closedStreamError(
            PROTOCOL_ERROR, "Stream %d cannot be opened after stream %d", id, lastCreated);
      if (closed) throw streamError(id, REFUSED_STREAM, "The connection is closed");
      if (lastTaken >= 0) lastTaken = Math.max(lastTaken, id);
    }

    void goAway(int lastKnown, Consumer<Listener> news) throws Http2Exception {
      if (lastKnownByPeer >= 0 && lastKnown > lastKnownByPeer)
        throw connectionError(
            PROTOCOL_ERROR,
            "A GOAWAY names stream %d, after one that named %d",
            lastKnown,
            lastKnownByPeer);
      lastKnownByPeer = lastKnown;
      streams.tell(news);
      for (Http2Stream stream : streams.snapshot()) {
        if (stream.id() > lastKnown && created(stream)) stream.close();
      }
    }

    @Override
    public boolean isValidStreamId(int id) {
      return Http2CodecUtil.isOutboundStream(server, id);
    }

    @Override
    public boolean mayHaveCreatedStream(int id) {
      return isValidStreamId(id) && id <= lastCreated;
    }

    @Override
    public boolean created(Http2Stream stream) {
      return isValidStreamId(stream.id());
    }

    @Override
    public boolean canOpenStream() {
      return count.active < count.mostActive;
    }

    @Override
    public boolean isServer() {
      return server;
    }

    @Override
    public void allowPushTo(boolean allow) {
      if (allow && server) throw new IllegalArgumentException("Nothing can be pushed to a server");
      allowsPush = allow;
    }

    @Override
    public boolean allowPushTo() {
      return allowsPush;
    }

    @Override
    public int numActiveStreams() {
      return count.active;
    }

    @Override
    public int maxActiveStreams() {
      return count.mostActive;
    }

    @Override
    public void maxActiveStreams(int max) {
      count.mostActive = max;
    }

    @Override
    public int lastStreamCreated() {
      return lastCreated;
    }

    @Override
    public int lastStreamKnownByPeer() {
      return lastKnownByPeer;
    }

    @Override
    @SuppressWarnings("NullAway") // It is null only until an encoder and a decoder have been made.
    public F flowController() {
      return flowController;
    }

    @Override
    public void flowController(F controller) {
      flowController = requireNonNull(controller, "flowController");
    }

    @Override
    public Endpoint<? extends Http2FlowController> opposite() {
      return this == local ? remote : local;
    }
  }

  @Override
  public Future<Void> close(Promise<Void> promise) {
    closed = true;
    streams.snapshot().forEach(Http2Stream::close);
    promise.trySuccess(null);
    return promise;
  }

  @Override
  public PropertyKey newKey() {
    return streams.newKey();
  }

  @Override
  public void addListener(Listener listener) {
    streams.addListener(requireNonNull(listener, "listener"));
  }

  @Override
  public void removeListener(Listener listener) {
    streams.removeListener(listener);
  }

  @Override
  public @Nullable Http2Stream stream(int id) {
    return streams.find(id);
  }

  @Override
  public boolean streamMayHaveExisted(int id) {
    return local.mayHaveCreatedStream(id) || remote.mayHaveCreatedStream(id);
  }

  @Override
  public Http2Stream connectionStream() {
    return streams.zero;
  }

  @Override
  public int numActiveStreams() {
    return streams.odd.active + streams.even.active;
  }

  @Override
  public @Nullable Http2Stream forEachActiveStream(Http2StreamVisitor visitor)
      throws Http2Exception {
    for (ConnectionStream stream : streams.snapshot()) {
      if (stream.isActive() && !visitor.visit(stream)) return stream;
    }
    return null;
  }

  @Override
  public boolean isServer() {
    return local.server;
  }

  @Override
  public Endpoint<Http2LocalFlowController> local() {
    return local;
  }

  @Override
  public Endpoint<Http2RemoteFlowController> remote() {
    return remote;
  }

  @Override
  public boolean goAwayReceived() {
    return local.lastKnownByPeer >= 0;
  }

  @Override
  public void goAwayReceived(int lastKnown, long errorCode, ByteBuf debugData)
      throws Http2Exception {
    local.goAway(lastKnown, each -> each.onGoAwayReceived(lastKnown, errorCode, debugData.slice()));
  }

  @Override
  public boolean goAwaySent() {
    return remote.lastKnownByPeer >= 0;
  }

  @Override
  public boolean goAwaySent(int lastKnown, long errorCode, ByteBuf debugData)
      throws Http2Exception {
    if (lastKnown == remote.lastKnownByPeer && errorCode == NO_ERROR.code()) return false;
    remote.goAway(lastKnown, each -> each.onGoAwaySent(lastKnown, errorCode, debugData.slice()));
    return true;
  }
}

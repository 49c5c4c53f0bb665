package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

import io.eddy.util.AsciiString;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stream of a {@link DefaultHttp2Connection}. */
final class ConnectionStream implements Http2Stream {
  /** What a stream tells its connection. */
  interface Owner {
    void activate(ConnectionStream stream) throws Http2Exception;

    void halfClosed(ConnectionStream stream);

    void closed(ConnectionStream stream, boolean wasActive);

    int indexOf(Http2Connection.PropertyKey key);

    int keyCount();
  }

  private static final @Nullable Object[] NO_PROPERTIES = {};

  private final Owner owner;
  private final int id;
  private State state;
  private @Nullable Object[] properties = NO_PROPERTIES;
  private byte blocksSent;
  private byte blocksReceived;
  private boolean resetSent;
  private boolean pushPromiseSent;

  /** The peer knows of it from a PUSH_PROMISE, even before its headers. */
  final boolean wasPromised;

  /** The encoder has accepted END_STREAM, which may be waiting for a window. */
  boolean endWritten;

  /** A channel counts its unsent data against the budget. */
  boolean hasChannel;

  /** Its response may state a length and have no body, as one to HEAD does. */
  boolean mayOmitBody;

  /** It is a CONNECT, whose data after a 2xx is no body. */
  boolean isTunnel;

  /** It is a request by HEAD, whose response must have no data. */
  boolean dropsBody;

  /** How much more data its content-length promises, or -1 if it has none. */
  long bodyLeft = -1;

  ConnectionStream(Owner owner, int id, State state) {
    this.owner = owner;
    this.id = id;
    this.state = state;
    wasPromised = state == State.RESERVED_LOCAL;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public State state() {
    return state;
  }

  /** A framework's own headers may not be able to tell their method. */
  void expectResponseTo(Http2Headers request) {
    CharSequence method = request instanceof DefaultHttp2Headers ? request.method() : null;
    mayOmitBody = method == null || AsciiString.contentEquals(method, "HEAD");
    isTunnel = AsciiString.contentEquals(method, "CONNECT");
  }

  /** Holds the body to its content-length. */
  void countBody(int length, boolean isLast) throws Http2Exception {
    if (length > 0) mayOmitBody = false;
    bodyLeft = MessageRules.countBody(id, bodyLeft, length, isLast && !mayOmitBody);
  }

  boolean isActive() {
    return state.localSideOpen() || state.remoteSideOpen();
  }

  @Override
  public Http2Stream open(boolean halfClosed) throws Http2Exception {
    if (state != State.RESERVED_LOCAL && state != State.RESERVED_REMOTE)
      throw streamError(id, PROTOCOL_ERROR, "Stream %d is %s, and cannot be opened", id, state);
    owner.activate(this);
    return this;
  }

  /** A pushed stream is only ever open in one direction. */
  void leaveReservation() {
    state = state == State.RESERVED_LOCAL ? State.HALF_CLOSED_REMOTE : State.HALF_CLOSED_LOCAL;
  }

  @Override
  public Http2Stream close() {
    if (id == 0) throw new UnsupportedOperationException("Stream 0 is the connection");
    if (state == State.CLOSED) return this;
    boolean wasActive = isActive();
    state = State.CLOSED;
    owner.closed(this, wasActive);
    return this;
  }

  @Override
  public Http2Stream closeLocalSide() {
    return closeSide(State.HALF_CLOSED_LOCAL);
  }

  @Override
  public Http2Stream closeRemoteSide() {
    return closeSide(State.HALF_CLOSED_REMOTE);
  }

  private Http2Stream closeSide(State halfClosed) {
    if (state != State.OPEN) return state == halfClosed ? this : close();
    state = halfClosed;
    owner.halfClosed(this);
    return this;
  }

  @Override
  public boolean isResetSent() {
    return resetSent;
  }

  @Override
  public Http2Stream resetSent() {
    resetSent = true;
    return this;
  }

  @Override
  public <V> @Nullable V setProperty(Http2Connection.PropertyKey key, @Nullable V value) {
    V before = getProperty(key);
    int index = owner.indexOf(key);
    if (index >= properties.length) properties = Arrays.copyOf(properties, owner.keyCount());
    properties[index] = value;
    return before;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <V> @Nullable V getProperty(Http2Connection.PropertyKey key) {
    int index = owner.indexOf(key);
    return index < properties.length ? (V) properties[index] : null;
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <V> @Nullable V removeProperty(Http2Connection.PropertyKey key) {
    return setProperty(key, null);
  }

  @Override
  public Http2Stream headersSent(boolean isInformational) {
    if (!isInformational && !isTrailersSent()) blocksSent++;
    return this;
  }

  @Override
  public boolean isHeadersSent() {
    return blocksSent > 0;
  }

  @Override
  public boolean isTrailersSent() {
    return blocksSent > 1;
  }

  @Override
  public Http2Stream headersReceived(boolean isInformational) {
    if (!isInformational && !isTrailersReceived()) blocksReceived++;
    return this;
  }

  @Override
  public boolean isHeadersReceived() {
    return blocksReceived > 0;
  }

  @Override
  public boolean isTrailersReceived() {
    return blocksReceived > 1;
  }

  @Override
  public Http2Stream pushPromiseSent() {
    pushPromiseSent = true;
    return this;
  }

  @Override
  public boolean isPushPromiseSent() {
    return pushPromiseSent;
  }

  @Override
  public String toString() {
    return "Http2Stream(" + id + ", " + state + ')';
  }
}

package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.REFUSED_STREAM;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

import io.eddy.handler.codec.http2.Http2Connection.Listener;
import io.eddy.handler.codec.http2.Http2Connection.PropertyKey;
import io.eddy.util.internal.Log;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection's streams that are not closed, with their counts, keys and listeners. */
final class StreamTable implements ConnectionStream.Owner {
  private static final Log LOG = new Log(Http2Connection.class);

  private record Key(StreamTable table, int index) implements PropertyKey {}

  final StreamsById odd = new StreamsById();
  final StreamsById even = new StreamsById();
  final ConnectionStream zero = new ConnectionStream(this, 0, Http2Stream.State.IDLE);

  /** Frames for one stream tend to come together. */
  private ConnectionStream lastFound = zero;

  /** Replaced and never changed, since a listener may add or remove one. */
  private Listener[] listeners = {};

  private int keyCount;

  StreamsById openedLike(int streamId) {
    return streamId % 2 == 0 ? even : odd;
  }

  @Nullable ConnectionStream find(int id) {
    if (lastFound.id() == id) return lastFound;
    ConnectionStream found = id == 0 ? zero : openedLike(id).find(id);
    if (found != null) lastFound = found;
    return found;
  }

  /** The client's and then the server's, each in the order of their ids. */
  List<ConnectionStream> snapshot() {
    List<ConnectionStream> all = new ArrayList<>();
    odd.addTo(all);
    even.addTo(all);
    return all;
  }

  ConnectionStream add(int id, Http2Stream.State state) throws Http2Exception {
    var stream = new ConnectionStream(this, id, state);
    if (stream.isActive()) countActive(id);
    else openedLike(id).reserved++;
    openedLike(id).add(stream);
    lastFound = stream;
    tell(Change.ADDED, stream);
    if (stream.isActive()) tell(Change.ACTIVE, stream);
    return stream;
  }

  private void countActive(int id) throws Http2Exception {
    StreamsById count = openedLike(id);
    if (count.active >= count.mostActive)
      throw streamError(
          id,
          REFUSED_STREAM,
          "Stream %d exceeds SETTINGS_MAX_CONCURRENT_STREAMS, %d",
          id,
          count.mostActive);
    count.active++;
  }

  @Override
  public void activate(ConnectionStream stream) throws Http2Exception {
    countActive(stream.id());
    openedLike(stream.id()).reserved--;
    stream.leaveReservation();
    tell(Change.ACTIVE, stream);
  }

  @Override
  public void halfClosed(ConnectionStream stream) {
    tell(Change.HALF_CLOSED, stream);
  }

  @Override
  public void closed(ConnectionStream stream, boolean wasActive) {
    if (wasActive) openedLike(stream.id()).active--;
    else openedLike(stream.id()).reserved--;
    tell(Change.CLOSED, stream);
    openedLike(stream.id()).remove(stream);
    if (lastFound == stream) lastFound = zero;
    tell(Change.REMOVED, stream);
  }

  // Properties

  PropertyKey newKey() {
    return new Key(this, keyCount++);
  }

  @Override
  public int indexOf(PropertyKey key) {
    if (key instanceof Key own && own.table == this) return own.index;
    throw new IllegalArgumentException("The key is not from this connection's newKey()");
  }

  @Override
  public int keyCount() {
    return keyCount;
  }

  // Listeners

  private enum Change {
    ADDED,
    ACTIVE,
    HALF_CLOSED,
    CLOSED,
    REMOVED
  }

  void addListener(Listener listener) {
    listeners = Arrays.copyOf(listeners, listeners.length + 1);
    listeners[listeners.length - 1] = listener;
  }

  void removeListener(Listener listener) {
    List<Listener> rest = new ArrayList<>(List.of(listeners));
    rest.remove(listener);
    listeners = rest.toArray(Listener[]::new);
  }

  private void tell(Change change, Http2Stream stream) {
    for (Listener listener : listeners) {
      try {
        switch (change) {
          case ADDED -> listener.onStreamAdded(stream);
          case ACTIVE -> listener.onStreamActive(stream);
          case HALF_CLOSED -> listener.onStreamHalfClosed(stream);
          case CLOSED -> listener.onStreamClosed(stream);
          case REMOVED -> listener.onStreamRemoved(stream);
        }
      } catch (Throwable failure) {
        report(listener, failure);
      }
    }
  }

  void tell(Consumer<Listener> news) {
    for (Listener listener : listeners) {
      try {
        news.accept(listener);
      } catch (Throwable failure) {
        report(listener, failure);
      }
    }
  }

  private static void report(Listener listener, Throwable failure) {
    LOG.warn("The listener " + listener.getClass().getName() + " threw", failure);
  }
}

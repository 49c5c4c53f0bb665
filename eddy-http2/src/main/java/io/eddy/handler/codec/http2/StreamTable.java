package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.REFUSED_STREAM;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

import io.eddy.handler.codec.http2.Http2Connection.Listener;
import io.eddy.handler.codec.http2.Http2Connection.PropertyKey;
import io.eddy.util.internal.Log;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection's streams that are not closed, with their counts, keys and listeners. */
final class StreamTable implements ConnectionStream.Owner {
  private static final Log LOG = new Log(Http2Connection.class);

  /** The streams that one end has opened. */
  static final class Count {
    int active;
    int reserved;
    int mostActive = Integer.MAX_VALUE;
  }

  private record Key(StreamTable table, int index) implements PropertyKey {}

  final Count odd = new Count();
  final Count even = new Count();
  final ConnectionStream zero = new ConnectionStream(this, 0, Http2Stream.State.IDLE);

  private final Map<Integer, ConnectionStream> streams = new LinkedHashMap<>();

  /** Frames for one stream tend to come together. */
  private ConnectionStream lastFound = zero;

  /** Replaced and never changed, since a listener may add or remove one. */
  private Listener[] listeners = {};

  private int keyCount;

  Count countOf(int streamId) {
    return streamId % 2 == 0 ? even : odd;
  }

  @Nullable ConnectionStream find(int id) {
    if (lastFound.id() == id) return lastFound;
    ConnectionStream found = id == 0 ? zero : streams.get(id);
    if (found != null) lastFound = found;
    return found;
  }

  /** In the order of their adding. */
  List<ConnectionStream> snapshot() {
    return new ArrayList<>(streams.values());
  }

  ConnectionStream add(int id, Http2Stream.State state) throws Http2Exception {
    var stream = new ConnectionStream(this, id, state);
    if (stream.isActive()) countActive(id);
    else countOf(id).reserved++;
    streams.put(id, stream);
    lastFound = stream;
    tell(Change.ADDED, stream);
    if (stream.isActive()) tell(Change.ACTIVE, stream);
    return stream;
  }

  private void countActive(int id) throws Http2Exception {
    Count count = countOf(id);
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
    countOf(stream.id()).reserved--;
    stream.leaveReservation();
    tell(Change.ACTIVE, stream);
  }

  @Override
  public void halfClosed(ConnectionStream stream) {
    tell(Change.HALF_CLOSED, stream);
  }

  @Override
  public void closed(ConnectionStream stream, boolean wasActive) {
    if (wasActive) countOf(stream.id()).active--;
    else countOf(stream.id()).reserved--;
    tell(Change.CLOSED, stream);
    streams.remove(stream.id());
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

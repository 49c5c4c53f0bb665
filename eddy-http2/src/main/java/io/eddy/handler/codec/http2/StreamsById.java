package io.eddy.handler.codec.http2;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The streams that one end has opened. It opens them in the order of their ids, so an array stays
 * sorted by itself, and no choice of ids can slow a search.
 */
final class StreamsById {
  int active;
  int reserved;
  int mostActive = Integer.MAX_VALUE;

  private int[] ids = new int[4];

  /** A removed stream leaves its id behind, until the arrays are full. */
  private @Nullable ConnectionStream[] streams = new ConnectionStream[4];

  private int end;
  private int size;

  @Nullable ConnectionStream find(int id) {
    int at = Arrays.binarySearch(ids, 0, end, id);
    return at < 0 ? null : streams[at];
  }

  void add(ConnectionStream stream) {
    assert end == 0 || stream.id() > ids[end - 1];
    if (end == ids.length) compact();
    ids[end] = stream.id();
    streams[end++] = stream;
    size++;
  }

  void remove(ConnectionStream stream) {
    streams[Arrays.binarySearch(ids, 0, end, stream.id())] = null;
    if (--size == 0) end = 0;
  }

  private void compact() {
    int[] keptIds = new int[2 * size + 4];
    @Nullable ConnectionStream[] kept = new ConnectionStream[keptIds.length];
    for (int from = 0, to = 0; from < end; from++) {
      if (streams[from] == null) continue;
      keptIds[to] = ids[from];
      kept[to++] = streams[from];
    }
    ids = keptIds;
    streams = kept;
    end = size;
  }

  void addTo(List<ConnectionStream> list) {
    for (int i = 0; i < end; i++) {
      ConnectionStream stream = streams[i];
      if (stream != null) list.add(stream);
    }
  }
}

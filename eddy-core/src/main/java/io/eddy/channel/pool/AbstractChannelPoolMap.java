package io.eddy.channel.pool;

import java.io.Closeable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Makes each key's pool when it is first asked for. Any thread may call it. */
public abstract class AbstractChannelPoolMap<K, P extends ChannelPool>
    implements ChannelPoolMap<K, P>, Iterable<Map.Entry<K, P>>, Closeable {
  private final ConcurrentMap<K, P> pools = new ConcurrentHashMap<>();

  public AbstractChannelPoolMap() {}

  /**
   * Makes the pool for a key, on the thread that asked. Threads that race may each make one, and
   * all but one of those are closed unused.
   */
  protected abstract P newPool(K key);

  @Override
  public final P get(K key) {
    P known = pools.get(key);
    if (known != null) return known;
    // Made outside the map's lock, so that newPool may block, or use this map.
    P made = newPool(key);
    P chosen = pools.computeIfAbsent(key, _ -> made);
    if (chosen != made) made.close();
    return chosen;
  }

  @Override
  public final boolean contains(K key) {
    return pools.containsKey(key);
  }

  /** Starts to close the key's pool. Returns false if there is none. */
  public final boolean remove(K key) {
    P pool = pools.remove(key);
    if (pool instanceof SimpleChannelPool simple) simple.closeAsync();
    else if (pool != null) pool.close();
    return pool != null;
  }

  public final int size() {
    return pools.size();
  }

  public final boolean isEmpty() {
    return pools.isEmpty();
  }

  @Override
  public final Iterator<Map.Entry<K, P>> iterator() {
    return Collections.unmodifiableMap(pools).entrySet().iterator();
  }

  /** Removes and closes every pool. */
  @Override
  public final void close() {
    for (K key : List.copyOf(pools.keySet())) {
      P pool = pools.remove(key);
      if (pool != null) pool.close();
    }
  }
}

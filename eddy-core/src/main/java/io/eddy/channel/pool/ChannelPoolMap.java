package io.eddy.channel.pool;

/** A pool for each key, such as a server's address. Any thread may call it. */
public interface ChannelPoolMap<K, P extends ChannelPool> {
  /** The key's pool, made if there is none yet. */
  P get(K key);

  /** Whether the key has a pool now. It makes none. */
  boolean contains(K key);
}

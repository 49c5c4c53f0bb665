package io.eddy.handler.codec;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Named values in the order of their adding, for a protocol's headers. A name may repeat: a getter
 * gives its first value, and a setter replaces all. A typed getter gives null, or the fallback, if
 * the value is absent or does not convert. One thread at a time may use it, and it owns no buffer.
 *
 * @param <T> the type itself, for chained calls
 */
public interface Headers<K, V, T extends Headers<K, V, T>> extends Iterable<Map.Entry<K, V>> {
  @Nullable V get(K name);

  V get(K name, V fallback);

  @Nullable V getAndRemove(K name);

  V getAndRemove(K name, V fallback);

  List<V> getAll(K name);

  List<V> getAllAndRemove(K name);

  boolean contains(K name);

  boolean contains(K name, V value);

  boolean containsObject(K name, Object value);

  /** The number of values. */
  int size();

  boolean isEmpty();

  Set<K> names();

  @Override
  Iterator<Map.Entry<K, V>> iterator();

  T add(K name, V value);

  T add(K name, Iterable<? extends V> values);

  @SuppressWarnings("unchecked") // The array is only read.
  T add(K name, V... values);

  T add(Headers<? extends K, ? extends V, ?> others);

  T addObject(K name, Object value);

  T addObject(K name, Iterable<?> values);

  T addObject(K name, Object... values);

  T set(K name, V value);

  T set(K name, Iterable<? extends V> values);

  @SuppressWarnings("unchecked") // The array is only read.
  T set(K name, V... values);

  /** Replaces everything. */
  T set(Headers<? extends K, ? extends V, ?> others);

  T setObject(K name, Object value);

  T setObject(K name, Iterable<?> values);

  T setObject(K name, Object... values);

  /** Replaces the names that the others have, and keeps the rest. */
  T setAll(Headers<? extends K, ? extends V, ?> others);

  boolean remove(K name);

  T clear();

  @Nullable Boolean getBoolean(K name);

  boolean getBoolean(K name, boolean fallback);

  @Nullable Boolean getBooleanAndRemove(K name);

  boolean getBooleanAndRemove(K name, boolean fallback);

  boolean containsBoolean(K name, boolean value);

  T addBoolean(K name, boolean value);

  T setBoolean(K name, boolean value);

  @Nullable Byte getByte(K name);

  byte getByte(K name, byte fallback);

  @Nullable Byte getByteAndRemove(K name);

  byte getByteAndRemove(K name, byte fallback);

  boolean containsByte(K name, byte value);

  T addByte(K name, byte value);

  T setByte(K name, byte value);

  @Nullable Character getChar(K name);

  char getChar(K name, char fallback);

  @Nullable Character getCharAndRemove(K name);

  char getCharAndRemove(K name, char fallback);

  boolean containsChar(K name, char value);

  T addChar(K name, char value);

  T setChar(K name, char value);

  @Nullable Short getShort(K name);

  short getShort(K name, short fallback);

  @Nullable Short getShortAndRemove(K name);

  short getShortAndRemove(K name, short fallback);

  boolean containsShort(K name, short value);

  T addShort(K name, short value);

  T setShort(K name, short value);

  @Nullable Integer getInt(K name);

  int getInt(K name, int fallback);

  @Nullable Integer getIntAndRemove(K name);

  int getIntAndRemove(K name, int fallback);

  boolean containsInt(K name, int value);

  T addInt(K name, int value);

  T setInt(K name, int value);

  @Nullable Long getLong(K name);

  long getLong(K name, long fallback);

  @Nullable Long getLongAndRemove(K name);

  long getLongAndRemove(K name, long fallback);

  boolean containsLong(K name, long value);

  T addLong(K name, long value);

  T setLong(K name, long value);

  @Nullable Float getFloat(K name);

  float getFloat(K name, float fallback);

  @Nullable Float getFloatAndRemove(K name);

  float getFloatAndRemove(K name, float fallback);

  boolean containsFloat(K name, float value);

  T addFloat(K name, float value);

  T setFloat(K name, float value);

  @Nullable Double getDouble(K name);

  double getDouble(K name, double fallback);

  @Nullable Double getDoubleAndRemove(K name);

  double getDoubleAndRemove(K name, double fallback);

  boolean containsDouble(K name, double value);

  T addDouble(K name, double value);

  T setDouble(K name, double value);

  @Nullable Long getTimeMillis(K name);

  long getTimeMillis(K name, long fallback);

  @Nullable Long getTimeMillisAndRemove(K name);

  long getTimeMillisAndRemove(K name, long fallback);

  boolean containsTimeMillis(K name, long value);

  T addTimeMillis(K name, long value);

  T setTimeMillis(K name, long value);
}

package io.eddy.handler.codec;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A protocol's header fields: names with values, in the order they were added. A name may repeat: a
 * getter gives its first value, {@code add} appends another, and {@code set} replaces them all.
 * Names and values are never null. One thread at a time may use it, and it owns no buffer.
 *
 * <p>The typed methods, such as {@link #getInt(Object)}, go through a {@link ValueConverter}. A
 * value that does not convert is treated as absent.
 *
 * @param <T> the type itself, for chained calls
 */
public interface Headers<K, V, T extends Headers<K, V, T>> extends Iterable<Map.Entry<K, V>> {
  /** The name's first value, or null. */
  @Nullable V get(K name);

  /** The name's first value, or the fallback. */
  V get(K name, V fallback);

  /** Removes all of the name's values, and returns the first, or null. */
  @Nullable V getAndRemove(K name);

  /** Removes all of the name's values, and returns the first, or the fallback. */
  V getAndRemove(K name, V fallback);

  /** A copy of the name's values, in order. It is empty if there are none. */
  List<V> getAll(K name);

  /** Removes all of the name's values, and returns them in order. */
  List<V> getAllAndRemove(K name);

  /** Whether the name has any value. */
  boolean contains(K name);

  /** Whether one of the name's values equals this one. */
  boolean contains(K name, V value);

  /** Whether one of the name's values equals this one, once that is converted. */
  boolean containsObject(K name, Object value);

  /** The number of values, so a repeated name counts more than once. */
  int size();

  boolean isEmpty();

  Set<K> names();

  @Override
  Iterator<Map.Entry<K, V>> iterator();

  /** Appends a value, and keeps any that the name has. */
  T add(K name, V value);

  /** Appends each value, and keeps any that the name has. */
  T add(K name, Iterable<? extends V> values);

  /** Appends each value, and keeps any that the name has. */
  @SuppressWarnings("unchecked") // The array is only read.
  T add(K name, V... values);

  /** Appends all the fields of other headers. */
  T add(Headers<? extends K, ? extends V, ?> others);

  /** Like {@code add}, after converting each value with {@link ValueConverter#convertObject}. */
  T addObject(K name, Object value);

  /** Like {@code add}, after converting each value with {@link ValueConverter#convertObject}. */
  T addObject(K name, Iterable<?> values);

  /** Like {@code add}, after converting each value with {@link ValueConverter#convertObject}. */
  T addObject(K name, Object... values);

  /** Replaces all of the name's values with this one. */
  T set(K name, V value);

  /** Replaces all of the name's values with these. */
  T set(K name, Iterable<? extends V> values);

  /** Replaces all of the name's values with these. */
  @SuppressWarnings("unchecked") // The array is only read.
  T set(K name, V... values);

  /** Replaces every field with those of the other headers. */
  T set(Headers<? extends K, ? extends V, ?> others);

  /** Like {@code set}, after converting each value with {@link ValueConverter#convertObject}. */
  T setObject(K name, Object value);

  /** Like {@code set}, after converting each value with {@link ValueConverter#convertObject}. */
  T setObject(K name, Iterable<?> values);

  /** Like {@code set}, after converting each value with {@link ValueConverter#convertObject}. */
  T setObject(K name, Object... values);

  /** Replaces the names that the others have, and keeps the rest. */
  T setAll(Headers<? extends K, ? extends V, ?> others);

  /** Removes all of the name's values, and returns whether it had any. */
  boolean remove(K name);

  /** Removes every field. */
  T clear();

  /** The first value as a boolean, or null if it is absent or does not convert. */
  @Nullable Boolean getBoolean(K name);

  /** The first value as a boolean, or else the fallback. */
  boolean getBoolean(K name, boolean fallback);

  /** Like {@code getBoolean}, and removes all of the name's values. */
  @Nullable Boolean getBooleanAndRemove(K name);

  /** Like {@code getBoolean}, and removes all of the name's values. */
  boolean getBooleanAndRemove(K name, boolean fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsBoolean(K name, boolean value);

  /** Converts a boolean and appends it, keeping the name's other values. */
  T addBoolean(K name, boolean value);

  /** Converts a boolean, and replaces the name's values with it. */
  T setBoolean(K name, boolean value);

  /** The first value as a byte, or null if it is absent or does not convert. */
  @Nullable Byte getByte(K name);

  /** The first value as a byte, or else the fallback. */
  byte getByte(K name, byte fallback);

  /** Like {@code getByte}, and removes all of the name's values. */
  @Nullable Byte getByteAndRemove(K name);

  /** Like {@code getByte}, and removes all of the name's values. */
  byte getByteAndRemove(K name, byte fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsByte(K name, byte value);

  /** Converts a byte and appends it, keeping the name's other values. */
  T addByte(K name, byte value);

  /** Converts a byte, and replaces the name's values with it. */
  T setByte(K name, byte value);

  /** The first value as a char, or null if it is absent or does not convert. */
  @Nullable Character getChar(K name);

  /** The first value as a char, or else the fallback. */
  char getChar(K name, char fallback);

  /** Like {@code getChar}, and removes all of the name's values. */
  @Nullable Character getCharAndRemove(K name);

  /** Like {@code getChar}, and removes all of the name's values. */
  char getCharAndRemove(K name, char fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsChar(K name, char value);

  /** Converts a char and appends it, keeping the name's other values. */
  T addChar(K name, char value);

  /** Converts a char, and replaces the name's values with it. */
  T setChar(K name, char value);

  /** The first value as a short, or null if it is absent or does not convert. */
  @Nullable Short getShort(K name);

  /** The first value as a short, or else the fallback. */
  short getShort(K name, short fallback);

  /** Like {@code getShort}, and removes all of the name's values. */
  @Nullable Short getShortAndRemove(K name);

  /** Like {@code getShort}, and removes all of the name's values. */
  short getShortAndRemove(K name, short fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsShort(K name, short value);

  /** Converts a short and appends it, keeping the name's other values. */
  T addShort(K name, short value);

  /** Converts a short, and replaces the name's values with it. */
  T setShort(K name, short value);

  /** The first value as an int, or null if it is absent or does not convert. */
  @Nullable Integer getInt(K name);

  /** The first value as an int, or else the fallback. */
  int getInt(K name, int fallback);

  /** Like {@code getInt}, and removes all of the name's values. */
  @Nullable Integer getIntAndRemove(K name);

  /** Like {@code getInt}, and removes all of the name's values. */
  int getIntAndRemove(K name, int fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsInt(K name, int value);

  /** Converts an int and appends it, keeping the name's other values. */
  T addInt(K name, int value);

  /** Converts an int, and replaces the name's values with it. */
  T setInt(K name, int value);

  /** The first value as a long, or null if it is absent or does not convert. */
  @Nullable Long getLong(K name);

  /** The first value as a long, or else the fallback. */
  long getLong(K name, long fallback);

  /** Like {@code getLong}, and removes all of the name's values. */
  @Nullable Long getLongAndRemove(K name);

  /** Like {@code getLong}, and removes all of the name's values. */
  long getLongAndRemove(K name, long fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsLong(K name, long value);

  /** Converts a long and appends it, keeping the name's other values. */
  T addLong(K name, long value);

  /** Converts a long, and replaces the name's values with it. */
  T setLong(K name, long value);

  /** The first value as a float, or null if it is absent or does not convert. */
  @Nullable Float getFloat(K name);

  /** The first value as a float, or else the fallback. */
  float getFloat(K name, float fallback);

  /** Like {@code getFloat}, and removes all of the name's values. */
  @Nullable Float getFloatAndRemove(K name);

  /** Like {@code getFloat}, and removes all of the name's values. */
  float getFloatAndRemove(K name, float fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsFloat(K name, float value);

  /** Converts a float and appends it, keeping the name's other values. */
  T addFloat(K name, float value);

  /** Converts a float, and replaces the name's values with it. */
  T setFloat(K name, float value);

  /** The first value as a double, or null if it is absent or does not convert. */
  @Nullable Double getDouble(K name);

  /** The first value as a double, or else the fallback. */
  double getDouble(K name, double fallback);

  /** Like {@code getDouble}, and removes all of the name's values. */
  @Nullable Double getDoubleAndRemove(K name);

  /** Like {@code getDouble}, and removes all of the name's values. */
  double getDoubleAndRemove(K name, double fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsDouble(K name, double value);

  /** Converts a double and appends it, keeping the name's other values. */
  T addDouble(K name, double value);

  /** Converts a double, and replaces the name's values with it. */
  T setDouble(K name, double value);

  /**
   * The first value as a time in epoch milliseconds, or null if it is absent or does not convert.
   */
  @Nullable Long getTimeMillis(K name);

  /** The first value as a time in epoch milliseconds, or else the fallback. */
  long getTimeMillis(K name, long fallback);

  /** Like {@code getTimeMillis}, and removes all of the name's values. */
  @Nullable Long getTimeMillisAndRemove(K name);

  /** Like {@code getTimeMillis}, and removes all of the name's values. */
  long getTimeMillisAndRemove(K name, long fallback);

  /** Whether one of the name's values is the converted form of this one. */
  boolean containsTimeMillis(K name, long value);

  /** Converts a time in epoch milliseconds and appends it, keeping the name's other values. */
  T addTimeMillis(K name, long value);

  /** Converts a time in epoch milliseconds, and replaces the name's values with it. */
  T setTimeMillis(K name, long value);
}

package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The header fields of a message, in order. Names match whatever their case, and may repeat. One
 * thread at a time may use it.
 *
 * <p>By default, adding a name that is not a token, or a value with a line break or another control
 * character, throws {@link IllegalArgumentException} and changes nothing. So a user's text cannot
 * add a header of its own.
 */
public abstract class HttpHeaders implements Iterable<Map.Entry<String, String>> {
  protected HttpHeaders() {}

  /** The name's first value, or null. */
  public abstract @Nullable String get(String name);

  /** The name's first value, or null. */
  public @Nullable String get(CharSequence name) {
    return get(name.toString());
  }

  /** The name's first value, or the default. */
  public String get(CharSequence name, String defaultValue) {
    String value = get(name);
    return value != null ? value : defaultValue;
  }

  /** The first value as a decimal number, or null if it is missing or is not one. */
  public abstract @Nullable Integer getInt(CharSequence name);

  /** The first value as a decimal number, or the default if it is missing or is not one. */
  public abstract int getInt(CharSequence name, int defaultValue);

  /** Like {@link #getInt(CharSequence)}, and null too if the number does not fit a short. */
  public abstract @Nullable Short getShort(CharSequence name);

  /** Like {@link #getShort(CharSequence)}, with a default in place of null. */
  public abstract short getShort(CharSequence name, short defaultValue);

  /**
   * The first value as an HTTP date, in epoch milliseconds. Null if it is missing or is not one.
   */
  public abstract @Nullable Long getTimeMillis(CharSequence name);

  /** Like {@link #getTimeMillis(CharSequence)}, with a default in place of null. */
  public abstract long getTimeMillis(CharSequence name, long defaultValue);

  /** The value of each field of this name, in order, or an empty list. Commas are not split. */
  public abstract List<String> getAll(String name);

  /** The value of each field of this name, in order, or an empty list. Commas are not split. */
  public List<String> getAll(CharSequence name) {
    return getAll(name.toString());
  }

  /** The same as {@link #get(CharSequence)}. */
  public final @Nullable String getAsString(CharSequence name) {
    return get(name);
  }

  /** The same as {@link #getAll(CharSequence)}. */
  public final List<String> getAllAsString(CharSequence name) {
    return getAll(name);
  }

  /** A copy of all the fields, in order. */
  public abstract List<Map.Entry<String, String>> entries();

  @Override
  public abstract Iterator<Map.Entry<String, String>> iterator();

  public final Iterator<Map.Entry<String, String>> iteratorAsString() {
    return iterator();
  }

  public abstract Iterator<Map.Entry<CharSequence, CharSequence>> iteratorCharSequence();

  /** Iterates over {@link #getAll(CharSequence)}, and cannot remove. */
  public Iterator<String> valueStringIterator(CharSequence name) {
    return Collections.unmodifiableList(getAll(name)).iterator();
  }

  /** Iterates over {@link #getAll(CharSequence)}, and cannot remove. */
  public Iterator<? extends CharSequence> valueCharSequenceIterator(CharSequence name) {
    return valueStringIterator(name);
  }

  /** Whether there is a field of this name, with any value. */
  public abstract boolean contains(String name);

  /** Whether there is a field of this name, with any value. */
  public boolean contains(CharSequence name) {
    return contains(name.toString());
  }

  /**
   * Whether a field of this name has this as its whole value. For lists, see {@link
   * #containsValue}.
   */
  public boolean contains(String name, String value, boolean ignoreCase) {
    return contains((CharSequence) name, value, ignoreCase);
  }

  /**
   * Whether a field of this name has this as its whole value. For lists, see {@link
   * #containsValue}.
   */
  public boolean contains(CharSequence name, CharSequence value, boolean ignoreCase) {
    return getAll(name).stream()
        .anyMatch(each ->
            ignoreCase
                ? AsciiString.contentEqualsIgnoreCase(each, value)
                : each.contentEquals(value));
  }

  /** Whether a field of this name has this among its comma-separated elements. */
  public boolean containsValue(CharSequence name, CharSequence value, boolean ignoreCase) {
    if (!contains(name)) return false;
    for (String each : getAll(name)) {
      if (Syntax.lists(each, value, ignoreCase)) return true;
    }
    return false;
  }

  public abstract boolean isEmpty();

  /** The number of fields, so a repeated name counts more than once. */
  public abstract int size();

  public abstract Set<String> names();

  /**
   * Appends a field, and keeps any others of that name. A {@code Date}, {@code Calendar} or {@code
   * Instant} becomes an HTTP date, and any other value its {@code toString()}.
   */
  public abstract HttpHeaders add(String name, Object value);

  /**
   * Appends a field, and keeps any others of that name. A {@code Date}, {@code Calendar} or {@code
   * Instant} becomes an HTTP date, and any other value its {@code toString()}.
   */
  public HttpHeaders add(CharSequence name, Object value) {
    return add(name.toString(), value);
  }

  /** Appends one field for each value, and keeps any others of that name. */
  public abstract HttpHeaders add(String name, Iterable<?> values);

  /** Appends one field for each value, and keeps any others of that name. */
  public HttpHeaders add(CharSequence name, Iterable<?> values) {
    return add(name.toString(), values);
  }

  /** Appends all the fields of other headers. */
  public HttpHeaders add(HttpHeaders headers) {
    for (var field : headers.entries()) add(field.getKey(), field.getValue());
    return this;
  }

  /** Appends a field whose value is the number in decimal. */
  public abstract HttpHeaders addInt(CharSequence name, int value);

  /** Appends a field whose value is the number in decimal. */
  public abstract HttpHeaders addShort(CharSequence name, short value);

  /** Replaces all fields of this name with one. The value is converted as for {@code add}. */
  public abstract HttpHeaders set(String name, Object value);

  /** Replaces all fields of this name with one. The value is converted as for {@code add}. */
  public HttpHeaders set(CharSequence name, Object value) {
    return set(name.toString(), value);
  }

  /** Replaces all fields of this name with one for each value. */
  public abstract HttpHeaders set(String name, Iterable<?> values);

  /** Replaces all fields of this name with one for each value. */
  public HttpHeaders set(CharSequence name, Iterable<?> values) {
    return set(name.toString(), values);
  }

  /** Replaces every field with those of the other headers. */
  public HttpHeaders set(HttpHeaders headers) {
    return headers == this ? this : clear().add(headers);
  }

  /** Replaces the fields that {@code headers} names, and keeps the others. */
  public HttpHeaders setAll(HttpHeaders headers) {
    if (headers == this) return this;
    for (String name : headers.names()) remove(name);
    return add(headers);
  }

  /** Replaces all fields of this name with one whose value is the number in decimal. */
  public abstract HttpHeaders setInt(CharSequence name, int value);

  /** Replaces all fields of this name with one whose value is the number in decimal. */
  public abstract HttpHeaders setShort(CharSequence name, short value);

  /** Removes all fields of this name, if there are any. */
  public abstract HttpHeaders remove(String name);

  /** Removes all fields of this name, if there are any. */
  public HttpHeaders remove(CharSequence name) {
    return remove(name.toString());
  }

  /** Removes every field. */
  public abstract HttpHeaders clear();

  /** Returns headers with the same fields, which can be changed separately. */
  public HttpHeaders copy() {
    return new DefaultHttpHeaders().add(this);
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", getClass().getSimpleName() + '[', "]");
    for (var field : this) text.add(field.getKey() + ": " + field.getValue());
    return text.toString();
  }
}

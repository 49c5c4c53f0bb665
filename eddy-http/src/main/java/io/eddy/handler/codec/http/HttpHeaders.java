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
 * The fields of a message, in order. Names match whatever their case, and may repeat. One thread at
 * a time may use it.
 */
public abstract class HttpHeaders implements Iterable<Map.Entry<String, String>> {
  protected HttpHeaders() {}

  /** The first value, or null. */
  public abstract @Nullable String get(String name);

  public @Nullable String get(CharSequence name) {
    return get(name.toString());
  }

  public String get(CharSequence name, String defaultValue) {
    String value = get(name);
    return value != null ? value : defaultValue;
  }

  /** Null if the field is missing or is not a number. */
  public abstract @Nullable Integer getInt(CharSequence name);

  public abstract int getInt(CharSequence name, int defaultValue);

  public abstract @Nullable Short getShort(CharSequence name);

  public abstract short getShort(CharSequence name, short defaultValue);

  /** Null if the field is missing or is not a date. */
  public abstract @Nullable Long getTimeMillis(CharSequence name);

  public abstract long getTimeMillis(CharSequence name, long defaultValue);

  public abstract List<String> getAll(String name);

  public List<String> getAll(CharSequence name) {
    return getAll(name.toString());
  }

  public final @Nullable String getAsString(CharSequence name) {
    return get(name);
  }

  public final List<String> getAllAsString(CharSequence name) {
    return getAll(name);
  }

  public abstract List<Map.Entry<String, String>> entries();

  @Override
  public abstract Iterator<Map.Entry<String, String>> iterator();

  public final Iterator<Map.Entry<String, String>> iteratorAsString() {
    return iterator();
  }

  public abstract Iterator<Map.Entry<CharSequence, CharSequence>> iteratorCharSequence();

  public Iterator<String> valueStringIterator(CharSequence name) {
    return Collections.unmodifiableList(getAll(name)).iterator();
  }

  public Iterator<? extends CharSequence> valueCharSequenceIterator(CharSequence name) {
    return valueStringIterator(name);
  }

  public abstract boolean contains(String name);

  public boolean contains(CharSequence name) {
    return contains(name.toString());
  }

  public boolean contains(String name, String value, boolean ignoreCase) {
    return contains((CharSequence) name, value, ignoreCase);
  }

  /** Whether a field of this name has this as its whole value. */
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

  public abstract int size();

  public abstract Set<String> names();

  /** A {@code Date}, {@code Calendar} or {@code Instant} becomes an HTTP date. */
  public abstract HttpHeaders add(String name, Object value);

  public HttpHeaders add(CharSequence name, Object value) {
    return add(name.toString(), value);
  }

  public abstract HttpHeaders add(String name, Iterable<?> values);

  public HttpHeaders add(CharSequence name, Iterable<?> values) {
    return add(name.toString(), values);
  }

  public HttpHeaders add(HttpHeaders headers) {
    for (var field : headers.entries()) add(field.getKey(), field.getValue());
    return this;
  }

  public abstract HttpHeaders addInt(CharSequence name, int value);

  public abstract HttpHeaders addShort(CharSequence name, short value);

  public abstract HttpHeaders set(String name, Object value);

  public HttpHeaders set(CharSequence name, Object value) {
    return set(name.toString(), value);
  }

  public abstract HttpHeaders set(String name, Iterable<?> values);

  public HttpHeaders set(CharSequence name, Iterable<?> values) {
    return set(name.toString(), values);
  }

  /** Replaces every field. */
  public HttpHeaders set(HttpHeaders headers) {
    return headers == this ? this : clear().add(headers);
  }

  /** Replaces the fields that {@code headers} names, and keeps the others. */
  public HttpHeaders setAll(HttpHeaders headers) {
    if (headers == this) return this;
    for (String name : headers.names()) remove(name);
    return add(headers);
  }

  public abstract HttpHeaders setInt(CharSequence name, int value);

  public abstract HttpHeaders setShort(CharSequence name, short value);

  public abstract HttpHeaders remove(String name);

  public HttpHeaders remove(CharSequence name) {
    return remove(name.toString());
  }

  public abstract HttpHeaders clear();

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
